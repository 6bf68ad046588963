package org.airgraph.model;

import java.util.List;

/**
 * A field as users select in it. Without roles there is one per field. With them, {@code origin}
 * and {@code dest} are two role fields over the atoms of one field, each with its own selection.
 * Names are unique in a schema.
 *
 * @param holders the columns that it associates, at most one per role
 */
public record RoleField(String name, Field field, List<RoleColumn> holders)
    implements AssociationTree.Node {
  public RoleField {
    holders = List.copyOf(holders);
  }

  /** The column by which {@code role} holds this field. */
  public Column columnIn(Role role) {
    for (RoleColumn holder : holders) {
      if (holder.role().equals(role)) {
        return holder.column();
      }
    }
    throw new IllegalArgumentException(role + " does not hold " + name);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RoleField that && name.equals(that.name);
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
