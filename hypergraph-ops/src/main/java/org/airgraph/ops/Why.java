package org.airgraph.ops;

import java.util.ArrayList;
import java.util.List;
import org.airgraph.model.AirId;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.CodeSet;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;

/**
 * Why a value has its state.
 *
 * @param chains for a possible value, how it is tied to each part of the selection that reaches it
 * @param excludedBy for any other, parts of the selection that rule it out together, none of which
 *     can be spared
 */
public record Why(RoleField field, FieldValue value, List<Chain> chains, List<String> excludedBy) {
  /** Records and atoms from the value to one part of the selection, each adjacent to the next. */
  public record Chain(String selection, List<Stop> stops) {}

  /** A record or atom, and the name of the role or field in which the chain passes it. */
  public record Stop(String via, Item item) {}

  /** Explains a value, given as to {@link Selection#select(String, Object...)}. */
  public static Why of(Selection selection, String fieldName, Object wanted) {
    Remote.refuse(selection.graph(), "The question why a value has its state");
    FieldView view = selection.field(fieldName);
    FieldValue value = view.find(wanted);
    RoleField field = view.field();
    int atom = value.id().instance();
    if (!view.possibleAtoms().contains(atom)) {
      return new Why(field, value, List.of(), obstacles(selection, field, atom));
    }
    // All chains are drawn from one row of the join, by narrowing the selection at each stop.
    Walk walk = new Walk(selection.select(field, CodeSet.of(atom)));
    List<Chain> chains = new ArrayList<>();
    for (Restriction part : selection.restrictions()) {
      List<Node> path = selection.schema().tree().path(field, part.node());
      if (!path.isEmpty()) {
        chains.add(new Chain(part.description().get(), walk.along(path)));
      }
    }
    return new Why(field, value, chains, List.of());
  }

  private static List<String> obstacles(Selection selection, RoleField field, int atom) {
    Selection needed = selection;
    for (Restriction part : selection.restrictions()) {
      Selection without =
          needed.with(needed.restrictions().stream().filter(other -> !other.equals(part)).toList());
      if (!without.field(field).possibleAtoms().contains(atom)) {
        needed = without;
      }
    }
    return needed.describe();
  }

  private static final class Walk {
    private Selection narrowed;

    Walk(Selection narrowed) {
      this.narrowed = narrowed;
    }

    List<Stop> along(List<Node> path) {
      List<Stop> stops = new ArrayList<>();
      for (int index = 0; index < path.size(); index++) {
        Node node = path.get(index);
        if (node instanceof CompositeKey key) {
          cross(key, path.get(index - 1), path.get(index + 1), stops);
        } else {
          stopAt(node, stops);
        }
      }
      return stops;
    }

    /** Two members meet in the atoms of a key; what does not meet directly, in a third's record. */
    private void cross(CompositeKey key, Node from, Node to, List<Stop> stops) {
      boolean fromHolds = holds(key, from, to);
      if (!fromHolds && !holds(key, to, from)) {
        Role bridge =
            key.members().stream()
                .map(CompositeKey.Member::role)
                .filter(role -> holds(key, role, from) && holds(key, role, to))
                .filter(role -> !narrowed.records(role).isEmpty())
                .findFirst()
                .orElseThrow();
        cross(key, from, bridge, stops);
        stopAt(bridge, stops);
        cross(key, bridge, to, stops);
      } else if (from instanceof Role && to instanceof Role) {
        List<RoleField> one = matchedBy(key, from);
        List<RoleField> other = matchedBy(key, to);
        boolean byOther = fromHolds && (other.size() <= one.size() || !holds(key, to, from));
        (byOther ? other : one).forEach(part -> stopAt(part, stops));
      }
    }

    /** Whether a member has the parts by which another member, or a part itself, is matched. */
    private static boolean holds(CompositeKey key, Node member, Node other) {
      return member instanceof Role role
          && key.member(role).parts().containsAll(matchedBy(key, other));
    }

    private static List<RoleField> matchedBy(CompositeKey key, Node node) {
      return node instanceof Role role ? key.member(role).key() : List.of((RoleField) node);
    }

    private void stopAt(Node node, List<Stop> stops) {
      boolean isRole = node instanceof Role;
      CodeSet left =
          isRole ? narrowed.records((Role) node) : narrowed.field((RoleField) node).possibleAtoms();
      for (int instance : left.stream().limit(1).toArray()) {
        CodeSet one = CodeSet.of(instance);
        narrowed =
            isRole ? narrowed.keep((Role) node, one) : narrowed.select((RoleField) node, one);
        int type = isRole ? ((Role) node).table().type() : ((RoleField) node).field().type();
        stops.add(new Stop(node.name(), Item.of(narrowed.graph(), new AirId(type, instance))));
      }
    }
  }
}
