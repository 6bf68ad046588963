package org.airgraph.model;

import java.util.List;

/** A column as seen through a role. */
public record RoleColumn(Role role, Column column) {
  @Override
  public boolean equals(Object other) {
    return other instanceof RoleColumn that && role.equals(that.role) && column.equals(that.column);
  }

  @Override
  public int hashCode() {
    return role.hashCode() * 31 + column.index();
  }

  /**
   * The names for a column of a table that others reach by its roles, which are usually meant. The
   * first is given to its field; users may write either.
   */
  public List<String> namesApartFromRoles() {
    return List.of(
        role.name() + "_table." + column.name(), role.name() + ".itself." + column.name());
  }

  /** {@code role.column}, as users write it. */
  @Override
  public String toString() {
    return role.name() + "." + column.name();
  }
}
