package org.airgraph.gremlin;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.airgraph.model.AirId;
import org.airgraph.model.Column;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** A record or an atom. */
abstract sealed class AirVertex extends ReadOnlyElement implements Vertex
    permits RecordVertex, AtomVertex {
  private final int type;
  private final int instance;

  AirVertex(GremlinGraph graph, int type, int instance) {
    super(graph);
    this.type = type;
    this.instance = instance;
  }

  final int instance() {
    return instance;
  }

  /** The columns that have one of these labels; no labels stand for all. */
  static Stream<Column> labelled(List<Column> columns, String[] labels) {
    List<String> wanted = Arrays.asList(labels);
    return columns.stream().filter(column -> wanted.isEmpty() || wanted.contains(column.name()));
  }

  @Override
  final String writeId() {
    return new AirId(type, instance).toString();
  }

  @Override
  public final Iterator<Vertex> vertices(Direction direction, String... labels) {
    return IteratorUtils.map(
        edges(direction, labels),
        edge -> this instanceof RecordVertex ? edge.inVertex() : edge.outVertex());
  }

  @Override
  public final Edge addEdge(String label, Vertex to, Object... keyValues) {
    throw readOnly();
  }

  @Override
  public final <V> VertexProperty<V> property(String key, V value) {
    throw readOnly();
  }

  @Override
  public final <V> VertexProperty<V> property(
      VertexProperty.Cardinality cardinality, String key, V value, Object... keyValues) {
    throw readOnly();
  }

  @Override
  public final String toString() {
    return StringFactory.vertexString(this);
  }
}
