/**
 * Positions for a styled graph, the same on every run. {@link org.airgraph.viz.layout.Layout} is
 * the entry point. Trigonometry goes through {@code StrictMath} and chance through seeded
 * generators.
 */
@NullMarked
package org.airgraph.viz.layout;

import org.jspecify.annotations.NullMarked;
