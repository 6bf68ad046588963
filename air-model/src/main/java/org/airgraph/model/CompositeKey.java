package org.airgraph.model;

import java.util.List;

/**
 * A hidden table through which roles that share several fields associate. It is defined here and
 * never stored.
 *
 * <p>Its columns are the parts of all members. Its rows are the combinations that occur in any
 * member, with null for a part that the member lacks. A member's record is associated with its own
 * combination, nulls and all, and with every row that equals it on the member's {@code key}, where
 * null equals nothing. Other holders of a part associate with the hidden table by that part alone,
 * so a record with a null part still links by its other parts.
 */
public record CompositeKey(List<Member> members) implements AssociationTree.Node {
  public CompositeKey {
    members = List.copyOf(members);
  }

  /**
   * A role that holds two or more parts.
   *
   * @param key the parts by which it is matched: all of them, or fewer that determine the rest, as
   *     an order's id determines its customer
   */
  public record Member(Role role, List<RoleField> parts, List<RoleField> key) {
    public Member {
      parts = List.copyOf(parts);
      key = List.copyOf(key);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member that
          && role.equals(that.role)
          && parts.equals(that.parts)
          && key.equals(that.key);
    }

    @Override
    public int hashCode() {
      return role.hashCode() * 31 + parts.hashCode();
    }

    /** This member's columns for some of its parts, in the order given. */
    public List<Column> columns(List<RoleField> fields) {
      return fields.stream().map(field -> field.columnIn(role)).toList();
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CompositeKey that && members.equals(that.members);
  }

  @Override
  public int hashCode() {
    return members.get(0).hashCode();
  }

  /** The member that {@code role} is. */
  public Member member(Role role) {
    return members.stream().filter(member -> member.role().equals(role)).findFirst().orElseThrow();
  }

  /** The columns of the hidden table. */
  public List<RoleField> parts() {
    return members.stream().flatMap(member -> member.parts().stream()).distinct().toList();
  }

  /** The parts joined by {@code +}. */
  @Override
  public String name() {
    return String.join("+", parts().stream().map(RoleField::name).toList());
  }
}
