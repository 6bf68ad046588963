/**
 * Tables out: a {@link org.airgraph.viz.table.Sheet} of records, relation rows or values, written
 * in a {@link org.airgraph.viz.table.SheetFormat}.
 */
@NullMarked
package org.airgraph.viz.table;

import org.jspecify.annotations.NullMarked;
