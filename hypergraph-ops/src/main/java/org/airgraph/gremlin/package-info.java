/**
 * The hypergraph as a read-only TinkerPop 3 graph. {@link org.airgraph.gremlin.GremlinGraph} serves
 * traversals written in Java, and {@link org.airgraph.gremlin.GremlinQuery} those given as text.
 */
@NullMarked
package org.airgraph.gremlin;

import org.jspecify.annotations.NullMarked;
