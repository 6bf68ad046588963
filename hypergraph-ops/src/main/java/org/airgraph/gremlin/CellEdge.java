package org.airgraph.gremlin;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.airgraph.model.Column;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;

/** One cell, as an edge from its record to its atom. */
final class CellEdge extends ReadOnlyElement implements Edge {
  private final RecordVertex record;
  private final Column column;
  private final AtomVertex atom;

  CellEdge(RecordVertex record, Column column, AtomVertex atom) {
    super(record.graph());
    this.record = record;
    this.column = column;
    this.atom = atom;
  }

  @Override
  String writeId() {
    return record.id() + "." + column.name();
  }

  @Override
  public String label() {
    return column.name();
  }

  @Override
  public Iterator<Vertex> vertices(Direction direction) {
    List<Vertex> ends =
        switch (direction) {
          case OUT -> List.of(record);
          case IN -> List.of(atom);
          case BOTH -> List.of(record, atom);
        };
    return ends.iterator();
  }

  @Override
  public <V> Iterator<Property<V>> properties(String... keys) {
    return Collections.emptyIterator();
  }

  @Override
  public <V> Property<V> property(String key, V value) {
    throw readOnly();
  }

  @Override
  public String toString() {
    return StringFactory.edgeString(this);
  }
}
