/**
 * The aggregation functions, as accumulators that a script's GROUP BY and a cube both feed. Start
 * at {@link org.airgraph.expressions.aggregate.Aggregation}.
 */
@NullMarked
package org.airgraph.expressions.aggregate;

import org.jspecify.annotations.NullMarked;
