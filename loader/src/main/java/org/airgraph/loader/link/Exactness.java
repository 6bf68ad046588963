package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.airgraph.model.Codes;
import org.airgraph.model.Column;
import org.airgraph.model.Role;

/** Decides, on the data, whether a set of edges can all hold exactly as their keys say. */
final class Exactness {
  /** The most links of a path that may stand in for a column. */
  private static final int LONGEST_PATH = 4;

  private final LinkedTables data;
  private final Map<List<Column>, RowIndex> indexes = new HashMap<>();
  private final Map<Record, Boolean> verdicts = new HashMap<>();

  /**
   * The claim that rows which match a member by its key agree with it in a further column.
   *
   * @param partners the columns linked to that one; empty if the rows must agree outright, and
   *     otherwise they may differ by null or by a value that no partner holds
   */
  private record Agreement(
      List<Column> key, Column column, List<Column> otherKey, Column other, Set<Column> partners) {}

  /** The claim that following a path gives each row the atom that it holds itself. */
  private record Shortcut(Column column, List<Edge> path, Column end) {}

  Exactness(LinkedTables data) {
    this.data = data;
  }

  /** The wiring in which every knot is a composite key and every edge exact, if there is one. */
  Optional<Wiring> wire(Collection<Edge> edges) {
    Set<Slot> implied = new HashSet<>();
    while (true) {
      Wiring wiring = new Wiring(edges, Set.copyOf(implied));
      List<Knot> inexact = wiring.knots().stream().filter(knot -> !isExact(knot)).toList();
      if (inexact.isEmpty()) {
        return Optional.of(wiring);
      }
      for (Knot knot : inexact) {
        if (!addImplied(knot, implied)) {
          return Optional.empty();
        }
      }
    }
  }

  private boolean isExact(Knot knot) {
    if (!knot.isSharedKey() || !knot.carriesAllPaths()) {
      return false;
    }
    for (Role member : knot.members()) {
      for (Slot part : knot.parts(member)) {
        if (!knot.key(member).contains(part) && !followsFromKey(knot, member, part)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A member is matched by its key alone, so it would take on any other value of {@code part}. */
  private boolean followsFromKey(Knot knot, Role member, Slot part) {
    Set<Slot> key = knot.key(member);
    Slot slot = knot.slots(member, List.of(part)).get(0);
    for (Role other : knot.members()) {
      Set<Slot> parts = knot.parts(other);
      if (parts.contains(part) && parts.containsAll(key)) {
        boolean mayDiffer = !other.equals(member) && parts.containsAll(knot.parts(member));
        Agreement claim =
            new Agreement(
                Edge.columns(knot.slots(member, key)),
                slot.column(),
                Edge.columns(knot.slots(other, key)),
                knot.slots(other, List.of(part)).get(0).column(),
                mayDiffer ? partners(knot.wiring(), slot) : Set.of());
        if (!verdicts.computeIfAbsent(claim, unknown -> holds(claim))) {
          return false;
        }
      }
    }
    return true;
  }

  private static Set<Column> partners(Wiring wiring, Slot slot) {
    Set<Column> partners = new HashSet<>();
    for (Edge edge : wiring.edges()) {
      if (edge.from().contains(slot)) {
        partners.add(edge.to().get(edge.from().indexOf(slot)).column());
      } else if (edge.to().contains(slot)) {
        partners.add(edge.from().get(edge.to().indexOf(slot)).column());
      }
    }
    return partners;
  }

  private boolean holds(Agreement claim) {
    RowIndex index = index(claim.key);
    List<Codes> otherKey = data.codes(claim.otherKey);
    Codes own = data.codes(claim.column);
    Codes other = data.codes(claim.other);
    BitSet matched = new BitSet();
    claim.partners.forEach(partner -> matched.or(data.atoms(partner)));
    for (int row = 0; row < other.size(); row++) {
      int found = index.find(otherKey, row);
      int atom = other.get(row);
      if (found != RowIndex.NONE
          && atom != own.get(found)
          && (claim.partners.isEmpty() || (atom != Codes.NULL && matched.get(atom)))) {
        return false;
      }
    }
    return true;
  }

  /** Adds the knot's slots that only repeat what a longer path says; false if there is none. */
  private boolean addImplied(Knot knot, Set<Slot> implied) {
    Wiring wiring = knot.wiring();
    Map<Role, List<Edge>> outgoing = new HashMap<>();
    Set<Slot> needed = new HashSet<>();
    for (Edge edge : wiring.edges()) {
      outgoing.computeIfAbsent(edge.fromRole(), role -> new ArrayList<>()).add(edge);
      needed.addAll(edge.to());
      if (edge.from().size() > 1) {
        needed.addAll(edge.from());
      }
    }
    int before = implied.size();
    knot.slots().stream()
        .filter(slot -> slot.copy() == 0 && !needed.contains(slot))
        .sorted(Comparator.comparing(slot -> slot.holder().toString()))
        .forEachOrdered(
            slot -> {
              PathSearch search = new PathSearch(knot, outgoing, implied, slot);
              if (search.ends(slot.role()).size() == 1 && search.from(slot.role())) {
                implied.add(slot);
              }
            });
    return implied.size() > before;
  }

  /** Looks within a knot for a path of links that ends at the field of a slot. */
  private final class PathSearch {
    private final Knot knot;
    private final Map<Role, List<Edge>> outgoing;
    private final Set<Slot> implied;
    private final Slot start;
    private final List<Slot> holders;
    private final List<Edge> path = new ArrayList<>();

    PathSearch(Knot knot, Map<Role, List<Edge>> outgoing, Set<Slot> implied, Slot start) {
      this.knot = knot;
      this.outgoing = outgoing;
      this.implied = implied;
      this.start = start;
      Slot field = knot.wiring().fieldOf(start);
      holders =
          knot.wiring().slots().stream()
              .filter(slot -> knot.wiring().fieldOf(slot).equals(field))
              .toList();
    }

    List<Slot> ends(Role role) {
      return holders.stream().filter(slot -> slot.role().equals(role)).toList();
    }

    boolean from(Role role) {
      for (Edge edge : outgoing.getOrDefault(role, List.of())) {
        if (!canFollow(edge)) {
          continue;
        }
        path.add(edge);
        for (Slot end : ends(edge.toRole())) {
          Shortcut claim = new Shortcut(start.column(), List.copyOf(path), end.column());
          if (!implied.contains(end) && verdicts.computeIfAbsent(claim, unknown -> holds(claim))) {
            return true;
          }
        }
        if (path.size() < LONGEST_PATH && from(edge.toRole())) {
          return true;
        }
        path.remove(path.size() - 1);
      }
      return false;
    }

    private boolean canFollow(Edge edge) {
      return knot.members().contains(edge.toRole())
          && !edge.toRole().equals(start.role())
          && !edge.from().contains(start)
          && edge.from().stream().noneMatch(implied::contains);
    }
  }

  private boolean holds(Shortcut claim) {
    List<RowIndex> targets = claim.path.stream().map(e -> index(Edge.columns(e.to()))).toList();
    if (!targets.stream().allMatch(RowIndex::isUnique)) {
      return false;
    }
    List<List<Codes>> keys =
        claim.path.stream().map(edge -> data.codes(Edge.columns(edge.from()))).toList();
    Codes own = data.codes(claim.column);
    Codes end = data.codes(claim.end);
    for (int row = 0; row < own.size(); row++) {
      int reached = row;
      for (int step = 0; step < keys.size() && reached != RowIndex.NONE; step++) {
        reached = targets.get(step).find(keys.get(step), reached);
      }
      if (own.get(row) != (reached == RowIndex.NONE ? Codes.NULL : end.get(reached))) {
        return false;
      }
    }
    return true;
  }

  private RowIndex index(List<Column> key) {
    return indexes.computeIfAbsent(key, columns -> new RowIndex(data.codes(columns)));
  }
}
