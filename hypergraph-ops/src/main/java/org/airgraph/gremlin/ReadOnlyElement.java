package org.airgraph.gremlin;

import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** What vertices, edges and properties share: TinkerPop's equality by id, and no changes. */
abstract class ReadOnlyElement implements Element {
  private final GremlinGraph graph;

  /** Written on first use: most elements that a traversal passes are never asked for it. */
  private @Nullable String id;

  ReadOnlyElement(GremlinGraph graph) {
    this.graph = graph;
  }

  abstract String writeId();

  @Override
  public final String id() {
    String written = id;
    if (written == null) {
      written = writeId();
      id = written;
    }
    return written;
  }

  @Override
  public final GremlinGraph graph() {
    return graph;
  }

  @Override
  public final void remove() {
    throw readOnly();
  }

  static IllegalStateException readOnly() {
    return new IllegalStateException("The graph is read-only.");
  }

  @Override
  public final boolean equals(Object other) {
    return ElementHelper.areEqual(this, other);
  }

  @Override
  public final int hashCode() {
    return ElementHelper.hashCode(this);
  }
}
