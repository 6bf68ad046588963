package org.airgraph.orient;

import com.orientechnologies.orient.core.db.ODatabaseDocumentInternal;
import com.orientechnologies.orient.core.metadata.schema.OClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.model.Codes;
import org.airgraph.model.Dataset;
import org.airgraph.model.Field;
import org.airgraph.model.Progress;
import org.airgraph.model.Value;
import org.jspecify.annotations.Nullable;

/** Holds each stored vertex against the one that a dataset would have written. */
final class Comparison {
  private final Connection connection;
  private final GraphHeader header;
  private final int limit;
  private final AtomicLong compared = new AtomicLong();

  Comparison(Connection connection, int limit) {
    this.connection = connection;
    this.header = connection.header();
    this.limit = limit;
  }

  List<String> run(Dataset expected, Progress progress) {
    GraphLayout layout = header.layout();
    if (!layout.describes(expected.schema())) {
      return List.of("The graph and the index have different models.");
    }
    long total = layout.types().stream().mapToLong(type -> Extent.of(expected, type).size()).sum();
    IntConsumer report = more -> progress.update("Comparing", compared.addAndGet(more), total);
    Map<Integer, List<String>> found = new ConcurrentHashMap<>();
    Workers.forEach(
        header.largestFirst(), type -> found.put(type.type(), compare(expected, type, report)));
    return Stream.concat(
            new TreeMap<>(found).values().stream().flatMap(List::stream), foreignRecords().stream())
        .limit(limit)
        .toList();
  }

  private List<String> compare(Dataset expected, VertexType type, IntConsumer report) {
    List<String> differences = new ArrayList<>();
    Extent extent = Extent.of(expected, type);
    VertexCursor cursor = new VertexCursor(expected, type);
    int end = Math.max(extent.size(), connection.end(type));
    for (int from = 0; from < end && differences.size() < limit; from += Snapshot.BATCH) {
      int[] batch = IntStream.range(from, Math.min(end, from + Snapshot.BATCH)).toArray();
      connection.read(
          type,
          batch,
          0,
          batch.length,
          (index, vertex) -> {
            boolean due = cursor.next() && cursor.exists();
            try {
              check(type, batch[index], due ? cursor : null, vertex);
            } catch (EditedException difference) {
              differences.add(String.valueOf(difference.getMessage()));
            }
          });
      report.accept(batch.length);
    }
    Extent recorded = header.extent(type.type());
    if (differences.isEmpty()
        && (end != recorded.size() || !recorded.holes().sameAs(extent.holes()))) {
      differences.add(
          "The graph and the index disagree on the ids in use for " + type.label() + ".");
    }
    return differences;
  }

  private static void check(
      VertexType type, int instance, @Nullable VertexCursor expected, @Nullable Vertex stored) {
    if (expected == null || stored == null) {
      if (expected != null || stored != null) {
        throw type.edited(instance, stored == null ? "is missing" : "exists only");
      }
      return;
    }
    if (type.holdsAtoms()) {
      Value value = stored.value();
      Value due = expected.dictionary().value(instance);
      if (!value.equals(due)) {
        throw type.edited(instance, "is " + show(due) + " in the index, but " + show(value));
      }
    }
    for (int slot = 0; slot < type.bags().size(); slot++) {
      if (!sameLinks(expected, stored, slot)) {
        throw type.edited(instance, "has other edges " + type.bags().get(slot).edgeClass());
      }
    }
    if (stored.foreignProperty() != null) {
      throw type.edited(instance, "has an added property '" + stored.foreignProperty() + "'");
    }
  }

  private static String show(Value value) {
    return "'" + value.text() + "'" + (value.hasNumber() ? " (" + value.number() + ")" : "");
  }

  private static boolean sameLinks(VertexCursor expected, Vertex stored, int slot) {
    if (!stored.type.holdsAtoms()) {
      return stored.atom(slot)
          == (expected.linkCount(slot) == 0 ? Codes.NULL : expected.link(slot, 0));
    }
    int[] links = stored.links(slot);
    boolean same = links.length == expected.linkCount(slot);
    for (int index = 0; same && index < links.length; index++) {
      same = links[index] == expected.link(slot, index);
    }
    return same;
  }

  /** Records that other tools have put into classes of their own, or into V and E. */
  private List<String> foreignRecords() {
    Set<Integer> ours = header.extents().keySet();
    List<String> differences = new ArrayList<>();
    try (ODatabaseDocumentInternal session = connection.session()) {
      for (OClass owner : session.getMetadata().getSchema().getClasses()) {
        int[] clusters =
            Arrays.stream(owner.getClusterIds())
                .filter(id -> id >= 0 && !ours.contains(id))
                .toArray();
        if (!ClassNames.isBookkeeping(owner.getName())
            && clusters.length > 0
            && session.countClusterElements(clusters) > 0) {
          differences.add("The class " + owner.getName() + " has records only in the graph.");
        }
      }
    }
    Collections.sort(differences);
    return differences;
  }

  /** A quick check of a new graph: each cluster ends where it should, and with the right vertex. */
  static void checkEnds(Connection connection, Dataset data) {
    for (VertexType type : connection.header().layout().types()) {
      Extent extent = connection.header().extent(type.type());
      int last = extent.size() - 1;
      if (connection.end(type) != extent.size()) {
        throw type.edited(last, "is not the last of its cluster");
      }
      if (last >= 0 && !extent.holes().contains(last)) {
        connection.read(
            type,
            new int[] {last},
            0,
            1,
            (index, vertex) -> {
              if (vertex == null || !isInstance(vertex, data)) {
                throw type.edited(last, "has another record id");
              }
            });
      }
    }
  }

  private static boolean isInstance(Vertex vertex, Dataset data) {
    Field field = vertex.type.field();
    if (field != null) {
      return vertex.value().equals(data.dictionary(field).value(vertex.instance));
    }
    return vertex.type.bags().stream()
        .map(VertexType.Bag::column)
        .allMatch(column -> vertex.atom(column.index()) == data.codes(column).get(vertex.instance));
  }
}
