package org.airgraph.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The forest along which selections travel; each of its trees is an island. A role is adjacent to
 * the fields it holds, except that the parts of a composite key hang off that key, and the key off
 * its members.
 */
public final class AssociationTree {
  /** A role, a role field or a composite key. */
  public sealed interface Node permits Role, RoleField, CompositeKey {
    String name();
  }

  private final Map<Node, List<Node>> neighbours = new LinkedHashMap<>();
  private final Map<Node, Place> places = new HashMap<>();

  /** Where a node hangs below the first role of its island, which is its own parent. */
  private record Place(Node island, Node parent, int depth) {}

  AssociationTree(
      List<Role> roles, List<RoleField> fields, List<CompositeKey> keys, Set<RoleColumn> implied) {
    Set<RoleColumn> indirect = new HashSet<>(implied);
    for (CompositeKey key : keys) {
      key.parts().forEach(part -> connect(key, part));
      for (CompositeKey.Member member : key.members()) {
        connect(key, member.role());
        for (Column column : member.columns(member.parts())) {
          indirect.add(new RoleColumn(member.role(), column));
        }
      }
    }
    for (RoleField field : fields) {
      for (RoleColumn holder : field.holders()) {
        if (!indirect.contains(holder)) {
          connect(field, holder.role());
        }
      }
    }
    for (Role role : roles) {
      if (!places.containsKey(role)) {
        placeIsland(role);
      }
    }
  }

  private void connect(Node one, Node other) {
    neighbours.computeIfAbsent(one, node -> new ArrayList<>()).add(other);
    neighbours.computeIfAbsent(other, node -> new ArrayList<>()).add(one);
  }

  private void placeIsland(Role root) {
    places.put(root, new Place(root, root, 0));
    Deque<Node> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Node node = waiting.remove();
      Place place = place(node);
      for (Node next : neighbours(node)) {
        if (!next.equals(place.parent)) {
          if (places.put(next, new Place(root, node, place.depth + 1)) != null) {
            throw new IllegalArgumentException(
                "The associations form a loop through " + node.name() + " and " + next.name());
          }
          waiting.add(next);
        }
      }
    }
  }

  private Place place(Node node) {
    Place place = places.get(node);
    if (place == null) {
      throw new IllegalArgumentException(node.name() + " is not part of this schema");
    }
    return place;
  }

  public List<Node> neighbours(Node node) {
    return Collections.unmodifiableList(neighbours.getOrDefault(node, List.of()));
  }

  /** A node that stands for the island of {@code node}: equal for all that are associated. */
  public Node island(Node node) {
    return place(node).island;
  }

  /** The nodes from one to the other, both included; empty if they lie on different islands. */
  public List<Node> path(Node from, Node to) {
    if (!island(from).equals(island(to))) {
      return List.of();
    }
    List<Node> up = new ArrayList<>();
    Deque<Node> down = new ArrayDeque<>();
    while (!from.equals(to)) {
      if (place(from).depth >= place(to).depth) {
        up.add(from);
        from = place(from).parent;
      } else {
        down.addFirst(to);
        to = place(to).parent;
      }
    }
    up.add(from);
    up.addAll(down);
    return up;
  }
}
