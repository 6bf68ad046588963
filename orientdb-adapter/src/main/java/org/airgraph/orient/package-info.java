/**
 * The graph in OrientDB. Start at {@link org.airgraph.orient.GraphStore}, which writes it, answers
 * plans by walking its edges, merges changes into it and checks it. No OrientDB type appears in
 * this package's public signatures.
 */
@NullMarked
package org.airgraph.orient;

import org.jspecify.annotations.NullMarked;
