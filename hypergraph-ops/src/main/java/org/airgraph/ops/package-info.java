/**
 * Selections and what they make of the data. Start from an immutable {@link
 * org.airgraph.ops.Selection} and read it through {@link org.airgraph.ops.FieldView} and {@link
 * org.airgraph.ops.TableView}; {@link org.airgraph.ops.Session} adds the rules of clicking.
 */
@NullMarked
package org.airgraph.ops;

import org.jspecify.annotations.NullMarked;
