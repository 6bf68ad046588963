/**
 * Measures by dimensions, across tables. Start at {@link org.airgraph.cube.Cube}.
 *
 * <p>A cube is computed as a {@code Grid}. Its dimensions become {@code Axis} objects, and each
 * aggregation in its measures an {@code Aggregate}. Aggregates that read the same rows share a
 * {@code Scan} of a {@link org.airgraph.join.Join}, in which each feeds a {@code Fold}. What
 * surrounds the aggregations is evaluated per cell, when the cell is read.
 */
@NullMarked
package org.airgraph.cube;

import org.jspecify.annotations.NullMarked;
