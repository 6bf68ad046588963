package org.airgraph.join;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.airgraph.model.AssociationTree;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.ops.Selection;
import org.jspecify.annotations.Nullable;

/**
 * The rows of each node of some join trees and the hops between them, under one selection. What
 * holds for any selection is kept with the snapshot; only a hidden table may be made for one
 * question.
 */
final class Associations {
  private final Selection selection;
  private final Hypergraph graph;
  private final SnapshotCache cache;

  /** The neighbours of each key whose table is made for this question. */
  private final Map<Node, List<Node>> passing = new HashMap<>();

  /** Those of such a key's neighbours that lead to counted roles. */
  private final Map<Node, List<Node>> countedEnds = new HashMap<>();

  /** The parts of such keys that only lead on to groups, and the way to each field beyond. */
  private final Map<List<Node>, List<List<Node>>> onlyGrouping = new HashMap<>();

  private final Map<List<?>, Object> own = new HashMap<>();

  /** For a walk that counts nothing. */
  Associations(Selection selection, List<JoinTree> trees) {
    this(selection, trees, List.of(), List.of());
  }

  /** For a join of the records of some roles, grouped by some fields. */
  Associations(
      Selection selection, List<JoinTree> trees, List<Role> counted, List<RoleField> fields) {
    this.selection = selection;
    this.graph = selection.graph();
    this.cache = SnapshotCache.of(graph);
    for (JoinTree tree : trees) {
      for (Node node : tree.nodes()) {
        if (node instanceof CompositeKey key && !(key.isUniform() && isEarned(key))) {
          note(key, tree, counted, fields);
        }
      }
    }
  }

  private void note(CompositeKey key, JoinTree tree, List<Role> counted, List<RoleField> fields) {
    passing.put(key, tree.children(key, key));
    List<Node> towardsCounted =
        ways(key, tree, counted).stream().map(way -> way.get(0)).distinct().toList();
    countedEnds.put(key, towardsCounted);
    for (List<Node> way : ways(key, tree, fields)) {
      if (way.get(0) instanceof RoleField part
          && !counted.isEmpty()
          && !towardsCounted.contains(part)) {
        onlyGrouping.computeIfAbsent(List.of(key, part), absent -> new ArrayList<>()).add(way);
      }
    }
  }

  /** The path from a key, which is left out, to each of some nodes that the tree has. */
  private static List<List<Node>> ways(
      CompositeKey key, JoinTree tree, List<? extends Node> goals) {
    return goals.stream()
        .filter(tree.nodes()::contains)
        .map(goal -> tree.path(key, goal))
        .map(path -> path.subList(1, path.size()))
        .toList();
  }

  /** A first, narrow question is quicker to answer from a table of just its possible records. */
  private boolean isEarned(CompositeKey key) {
    if (cache.isEarned(HiddenTable.class, key, Long.MAX_VALUE, 0)) {
      return true;
    }
    long all = 0;
    long possible = 0;
    for (CompositeKey.Member member : key.members()) {
      all += graph.records(member.role().table()).size();
      possible += selection.records(member.role()).size();
    }
    return possible >= all / 2 || cache.isEarned(HiddenTable.class, key, all, possible + all / 16);
  }

  Selection selection() {
    return selection;
  }

  /** A number above that of every row of the node. */
  int bound(Node node) {
    if (node instanceof Role role) {
      return graph.codes(role.table().columns().get(0)).size();
    }
    return node instanceof RoleField field
        ? graph.dictionary(field.field()).size()
        : hidden((CompositeKey) node).size();
  }

  CodeSet possible(Node node) {
    if (node instanceof Role role) {
      return selection.records(role);
    }
    return node instanceof RoleField field
        ? selection.field(field).possibleAtoms()
        : hidden((CompositeKey) node).possible(selection);
  }

  /** The possible rows, but of those that are {@link #alike} only the first. */
  CodeSet joinable(Node node) {
    Optional<Hop> alike = alike(node);
    if (alike.isEmpty()) {
      return possible(node);
    }
    int[] firsts = new int[alike.get().keyCount()];
    for (int row = bound(node) - 1; row >= 0; row--) {
      firsts[alike.get().to().get(row)] = row;
    }
    return CodeSet.ofSorted(firsts);
  }

  /**
   * For a key that joins counted roles and also leads elsewhere, the hop between its rows that join
   * the same records. Were each of them joined, those records would be counted once for each.
   */
  Optional<Hop> alike(Node node) {
    List<Node> ends = countedEnds.getOrDefault(node, List.of());
    if (ends.size() < 2
        || ends.size() == passing.getOrDefault(node, ends).size()
        || !(hidden((CompositeKey) node) instanceof OverlapTable table)) {
      return Optional.empty();
    }
    return Optional.of(kept(Hop.class, List.of(node), () -> table.alike(ends)));
  }

  /**
   * Whether a selection reaches a part through a composite key that the tree goes around. It can
   * then leave an atom possible in one member, and rule out all its records in another.
   */
  boolean isSelectedAside(Node node, Node neighbour) {
    AssociationTree whole = selection.schema().tree();
    List<Node> around = whole.path(node, neighbour);
    return node instanceof RoleField
        && around.size() > 2
        && selection.restricted().stream()
            .anyMatch(other -> whole.path(node, other).contains(around.get(1)));
  }

  /** A hop is to one only if the partner of a possible row is sure to be possible too. */
  Hop hop(Node from, Node to) {
    Hop hop = wholeHop(from, to);
    return isSelectedAside(from, to) ? new Hop(hop.from(), hop.to(), hop.keyCount(), null) : hop;
  }

  private Hop wholeHop(Node from, Node to) {
    return kept(
        Hop.class,
        List.of(from, to),
        () -> {
          boolean forward = from instanceof Role || to instanceof RoleField;
          HiddenTable.Keys keys = forward ? keys(from, to) : keys(to, from);
          return forward
              ? Hop.between(keys.ofRecords(), keys.ofRows(), keys.count())
              : Hop.between(keys.ofRows(), keys.ofRecords(), keys.count());
        });
  }

  private HiddenTable.Keys keys(Node holder, Node held) {
    if (held instanceof CompositeKey key) {
      return hidden(key).keys((Role) holder);
    }
    RoleField field = (RoleField) held;
    Codes cells =
        holder instanceof Role role
            ? graph.codes(field.columnIn(role))
            : hidden((CompositeKey) holder).codes(field);
    return new HiddenTable.Keys(cells, new Maps.Identity(bound(field)), bound(field));
  }

  /** The rows of one node that have no partner in a neighbour; at least the possible ones. */
  CodeSet unmatched(Node from, Node to) {
    List<Node> ends = List.of(from, to);
    return kept(
        CodeSet.class,
        ends,
        () ->
            dependsOnQuestion(ends)
                ? hop(from, to).unmatched(possible(from), possible(to))
                : hop(from, to).unmatched(all(from), all(to)));
  }

  /** Whether no row at the start of a path leads to more than one at its end. */
  boolean isToOne(List<Node> path) {
    return IntStream.range(1, path.size())
        .allMatch(step -> hop(path.get(step - 1), path.get(step)).toOne() != null);
  }

  /** One map for a whole path, if it is to one and has been earned; so many rows would use it. */
  @Nullable Codes shortcut(List<Node> path, long rows) {
    if (dependsOnQuestion(path) || !isToOne(path)) {
      return null;
    }
    return cache.earned(
        Codes.class, List.copyOf(path), bound(path.get(0)), rows, () -> compose(path));
  }

  private Codes compose(List<Node> path) {
    return Maps.compose(
        IntStream.range(1, path.size())
            .mapToObj(step -> hop(path.get(step - 1), path.get(step)).toOne())
            .map(Objects::requireNonNull)
            .toList(),
        bound(path.get(path.size() - 1)));
  }

  private CodeSet all(Node node) {
    if (node instanceof Role role) {
      return graph.records(role.table());
    }
    return node instanceof RoleField field
        ? graph.atoms(field.field())
        : CodeSet.range(bound(node));
  }

  private HiddenTable hidden(CompositeKey key) {
    List<Node> ends = passing.get(key);
    if (ends == null) {
      return cache.get(HiddenTable.class, key, () -> new UniformTable(Selection.of(graph), key));
    }
    if (key.isUniform()) {
      return kept(HiddenTable.class, List.of(key), () -> new UniformTable(selection, key));
    }
    Supplier<HiddenTable> source =
        () -> new OverlapTable(selection, key, ends, standIns(key, ends));
    List<?> question = List.of(key, ends, onlyGrouping);
    return kept(
        HiddenTable.class,
        List.of(key),
        selection.isClear() ? () -> cache.get(HiddenTable.class, question, source) : source);
  }

  /** Atoms that lead to the same groups, as products of one category do, need just one row. */
  private Map<Node, Codes> standIns(CompositeKey key, List<Node> ends) {
    Map<Node, Codes> standIns = new HashMap<>();
    for (Node end : ends) {
      List<List<Node>> ways = onlyGrouping.getOrDefault(List.of(key, end), List.of());
      if (!ways.isEmpty()
          && ways.stream()
              .allMatch(way -> way.size() > 1 && !dependsOnQuestion(way) && isToOne(way))) {
        standIns.put(end, Maps.firstAlike(ways.stream().map(this::compose).toList()));
      }
    }
    return standIns;
  }

  private boolean dependsOnQuestion(List<Node> nodes) {
    return !passing.isEmpty() && nodes.stream().anyMatch(passing::containsKey);
  }

  private <T> T kept(Class<T> type, List<Node> nodes, Supplier<T> source) {
    if (!dependsOnQuestion(nodes)) {
      return cache.get(type, nodes, source);
    }
    synchronized (own) {
      Object value = own.get(List.of(type, nodes));
      if (value == null) {
        value = source.get();
        own.put(List.of(type, nodes), value);
      }
      return type.cast(value);
    }
  }
}
