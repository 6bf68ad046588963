package org.airgraph.ops;

import java.util.ArrayList;
import java.util.List;
import org.airgraph.model.AirId;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.CodeSet;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.CompositeKey.Member;
import org.airgraph.model.Cover;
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

    /** Goes from member to member of a cover that has a row, by the atoms that they share. */
    private void cross(CompositeKey key, Node from, Node to, List<Stop> stops) {
      Cover cover =
          key.covers(List.of(from, to)).stream().filter(this::hasRow).findFirst().orElseThrow();
      List<Member> unvisited = new ArrayList<>(cover.members());
      narrowed = within(cover);
      Member at = from instanceof Role role ? key.member(role) : holder(cover, from);
      Member last = to instanceof Role role ? key.member(role) : holder(cover, to);
      if (!at.role().equals(from) && !at.role().equals(to)) {
        stopAt(at.role(), stops);
      }
      while (!at.equals(last)) {
        unvisited.remove(at);
        Member next = next(cover, at, last, unvisited);
        cover.shared(at, List.of(next)).forEach(part -> stopAt(part, stops));
        if (!next.role().equals(to)) {
          stopAt(next.role(), stops);
        }
        at = next;
      }
    }

    private static Member holder(Cover cover, Node part) {
      return cover.holders((RoleField) part).get(0);
    }

    /** The first step of a shortest way, found by spreading out from its end. */
    private static Member next(Cover cover, Member at, Member last, List<Member> unvisited) {
      List<Member> reached = new ArrayList<>(List.of(last));
      for (int index = 0; ; index++) {
        Member member = reached.get(index);
        if (!cover.shared(at, List.of(member)).isEmpty()) {
          return member;
        }
        unvisited.stream()
            .filter(other -> !cover.shared(member, List.of(other)).isEmpty())
            .filter(other -> !reached.contains(other))
            .toList()
            .forEach(reached::add);
      }
    }

    private boolean hasRow(Cover cover) {
      return !within(cover).records(cover.members().get(0).role()).isEmpty();
    }

    /** Narrows to the rows that have a record of every member. */
    private Selection within(Cover cover) {
      Selection within = narrowed;
      for (Member member : cover.members()) {
        within = within.keep(member.role(), narrowed.records(member.role()));
      }
      return within;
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
