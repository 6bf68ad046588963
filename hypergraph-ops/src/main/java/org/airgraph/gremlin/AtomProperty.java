package org.airgraph.gremlin;

import java.util.Collections;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;

/** The text or the number of an atom. */
final class AtomProperty<V> extends ReadOnlyElement implements VertexProperty<V> {
  private final AtomVertex atom;
  private final String key;
  private final V value;

  AtomProperty(AtomVertex atom, String key, V value) {
    super(atom.graph());
    this.atom = atom;
    this.key = key;
    this.value = value;
  }

  @Override
  String writeId() {
    return atom.id() + "." + key;
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public V value() {
    return value;
  }

  @Override
  public boolean isPresent() {
    return true;
  }

  @Override
  public Vertex element() {
    return atom;
  }

  @Override
  public <U> Iterator<Property<U>> properties(String... keys) {
    return Collections.emptyIterator();
  }

  @Override
  public <U> Property<U> property(String metaKey, U metaValue) {
    throw readOnly();
  }

  @Override
  public String toString() {
    return StringFactory.propertyString(this);
  }
}
