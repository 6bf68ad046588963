package org.airgraph.ops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.CompositeKey.Member;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Step;

/**
 * The rows of a composite key's hidden table that meet some restrictions. Each of its rows comes
 * from a member's record, so those records stand in for them and no engine needs the table itself.
 */
final class HiddenRows {
  private final CompositeKey key;
  private final Map<Node, Step> restrictions;

  /** The records whose combination meets every restriction; a member that cannot is absent. */
  private final Map<Member, Step> witnesses = new LinkedHashMap<>();

  HiddenRows(CompositeKey key, Map<Node, Step> restrictions) {
    this.key = key;
    this.restrictions = restrictions;
    for (Member member : key.members()) {
      List<Step> conditions = new ArrayList<>();
      restrictions.forEach((node, step) -> meet(member, node, step).ifPresent(conditions::add));
      if (conditions.size() == restrictions.size()) {
        witnesses.put(member, Step.and(member.role().table().type(), conditions));
      }
    }
  }

  private Optional<Step> meet(Member member, Node source, Step restriction) {
    if (source instanceof RoleField part) {
      return member.parts().contains(part)
          ? Optional.of(new Step.Holding(part.columnIn(member.role()), restriction))
          : Optional.empty();
    }
    Member other = key.member((Role) source);
    if (other.equals(member)) {
      return Optional.of(restriction);
    }
    return member.parts().containsAll(other.key())
        ? Optional.of(matching(member, other.key(), other, restriction))
        : Optional.empty();
  }

  /** The records of a member that are associated with these rows. */
  Step records(Role role) {
    Member target = key.member(role);
    List<Step> found = new ArrayList<>();
    witnesses.forEach(
        (member, records) -> {
          if (member.equals(target)) {
            found.add(records);
          } else if (member.parts().containsAll(target.key()) && !repeats(member, target)) {
            found.add(matching(target, target.key(), member, records));
          }
        });
    return Step.or(role.table().type(), found);
  }

  /** The atoms that these rows hold in one part. */
  Step atoms(RoleField part) {
    List<Step> found = new ArrayList<>();
    witnesses.forEach(
        (member, records) -> {
          if (member.parts().contains(part) && !repeatsARestrictedMember(member)) {
            found.add(new Step.HeldBy(part.columnIn(member.role()), records));
          }
        });
    return Step.or(part.field().type(), found);
  }

  private boolean repeatsARestrictedMember(Member member) {
    return restrictions.keySet().stream()
        .filter(node -> node instanceof Role)
        .map(node -> key.member((Role) node))
        .filter(other -> repeats(member, other))
        .findFirst()
        .filter(first -> !first.equals(member))
        .isPresent();
  }

  /** Whether a combination of one member that matches the other's key tells nothing more. */
  private static boolean repeats(Member member, Member other) {
    return other.key().containsAll(member.parts());
  }

  private static Step matching(Member member, List<RoleField> on, Member other, Step partners) {
    return Step.joining(member.columns(on), partners, other.columns(on));
  }
}
