/**
 * Pictures. One painter draws a figure on a canvas, which is SVG or PNG; the HTML page holds the
 * SVG and the script {@code viewer.js}, which makes any such SVG interactive.
 */
@NullMarked
package org.airgraph.viz.picture;

import org.jspecify.annotations.NullMarked;
