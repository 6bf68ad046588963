package org.airgraph.model;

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

  /** {@code role.column}, as users write it. */
  @Override
  public String toString() {
    return role.name() + "." + column.name();
  }
}
