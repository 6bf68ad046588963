/**
 * Outer joins along the association tree, on codes and never stored. {@link
 * org.airgraph.join.Relation} streams the distinct combinations of some fields. {@link
 * org.airgraph.join.Join} feeds batches of joined rows to aggregations.
 *
 * <p>Every node of the tree has <em>rows</em>: a role its records, a field its atoms, a composite
 * key the rows of its hidden table. Where that table could outgrow its members, or the question is
 * narrow, it is made for the one question.
 */
@NullMarked
package org.airgraph.join;

import org.jspecify.annotations.NullMarked;
