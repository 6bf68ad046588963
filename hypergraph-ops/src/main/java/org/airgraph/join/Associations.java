package org.airgraph.join;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.ops.Selection;
import org.jspecify.annotations.Nullable;

/** The rows of each node and the hops between nodes, for one snapshot and whatever is selected. */
final class Associations {
  private final Hypergraph graph;
  private final SnapshotCache cache;

  Associations(Hypergraph graph) {
    this.graph = graph;
    this.cache = SnapshotCache.of(graph);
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

  CodeSet possible(Selection selection, Node node) {
    if (node instanceof Role role) {
      return selection.records(role);
    }
    return node instanceof RoleField field
        ? selection.field(field).possibleAtoms()
        : hidden((CompositeKey) node).possible(selection);
  }

  Hop hop(Node from, Node to) {
    return cache.get(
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
      return cache.get(
          HiddenTable.Keys.class,
          List.of(holder, held),
          () -> hidden(key).keys(graph, (Role) holder));
    }
    RoleField field = (RoleField) held;
    Codes cells =
        holder instanceof Role role
            ? graph.codes(field.columnIn(role))
            : hidden((CompositeKey) holder).codes(field);
    return new HiddenTable.Keys(cells, new Maps.Identity(bound(field)), bound(field));
  }

  /** The rows of one node that have no partner at all in a neighbour. */
  CodeSet unmatched(Node from, Node to) {
    return cache.get(
        CodeSet.class, List.of(from, to), () -> hop(from, to).unmatched(all(from), all(to)));
  }

  /** Whether no row at the start of a path leads to more than one at its end. */
  boolean isToOne(List<Node> path) {
    return IntStream.range(1, path.size())
        .allMatch(step -> hop(path.get(step - 1), path.get(step)).toOne() != null);
  }

  /** One map for a whole path that is to one, if it has been earned; so many rows would use it. */
  @Nullable Codes shortcut(List<Node> path, long rows) {
    return cache.earned(
        Codes.class,
        List.copyOf(path),
        bound(path.get(0)),
        rows,
        () ->
            Maps.compose(
                IntStream.range(1, path.size())
                    .mapToObj(step -> hop(path.get(step - 1), path.get(step)).toOne())
                    .map(Objects::requireNonNull)
                    .toList(),
                bound(path.get(path.size() - 1))));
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
    return cache.get(HiddenTable.class, key, () -> new HiddenTable(graph, key));
  }
}
