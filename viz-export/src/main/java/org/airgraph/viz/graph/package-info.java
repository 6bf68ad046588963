/**
 * The {@link org.airgraph.viz.graph.StyledGraph}: what is drawn and how it looks, in terms that no
 * file format owns.
 */
@NullMarked
package org.airgraph.viz.graph;

import org.jspecify.annotations.NullMarked;
