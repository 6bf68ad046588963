/**
 * Runs selections and cubes where the data is. {@link org.airgraph.direct.DirectHypergraph} turns
 * the plans that every engine gets into SQL for PostgreSQL, DuckDB and Trino, and {@link
 * org.airgraph.direct.Slice} fetches the rows that a selection leaves.
 */
@NullMarked
package org.airgraph.direct;

import org.jspecify.annotations.NullMarked;
