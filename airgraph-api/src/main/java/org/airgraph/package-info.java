/**
 * The entry point for Java programs: {@link org.airgraph.AirGraph} loads or opens data, and hands
 * out the selections of {@link org.airgraph.ops}.
 */
@NullMarked
package org.airgraph;

import org.jspecify.annotations.NullMarked;
