package org.airgraph.model;

/**
 * A view of a table's records with selections of its own. Every table has one under its own name; a
 * second link to it, a self reference or a loop adds another. Names are unique in a schema.
 */
public record Role(String name, Table table) implements AssociationTree.Node {
  /** Whether this is the table itself rather than a second view of it. */
  public boolean isBase() {
    return name.equals(table.name());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Role role && name.equals(role.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
