/**
 * Graphs out. {@link org.airgraph.viz.Export} is the entry point: it decides what is drawn, folds
 * what a picture cannot hold, styles the result once, and hands it to the writer of a {@link
 * org.airgraph.viz.GraphFormat}.
 */
@NullMarked
package org.airgraph.viz;

import org.jspecify.annotations.NullMarked;
