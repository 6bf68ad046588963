package org.airgraph.orient;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dataset;
import org.airgraph.model.Field;

/**
 * Applies one merge to the pages of a closed database, without starting OrientDB. OrientDB would
 * write each touched page whole and twice; this writes the bytes that change. Each type has files
 * of its own, so types are worked on side by side.
 */
final class PageMerge {
  private PageMerge() {}

  /**
   * Writes a merge to the {@link PageLog} of a graph's folder, which the caller has locked.
   *
   * @param freeBytes tells how much room the disk has
   * @return the {@link ClosedDatabase#sumGrowth}; empty, with no log, if the merge is left to
   *     OrientDB: the graph has the stamp, or a user's index that only OrientDB can keep up
   */
  static OptionalLong prepare(
      Path folder, GraphChange change, GraphStamp stamp, LongSupplier freeBytes) {
    try (PageLog log = new PageLog(folder);
        ClosedDatabase database = new ClosedDatabase(folder.resolve(EmbeddedStore.DATABASE), log)) {
      RawDocument.Declared declared = database.declaredProperties();
      ClusterEditor headers = database.cluster(GraphHeader.CLUSTER_NAME);
      RawDocument record = RawDocument.parse(headers.require(0), declared);
      GraphHeader before = GraphHeader.parse(record);
      Set<String> indexed = database.indexedClusters();
      if (before.stamp().equals(stamp)
          || before.layout().types().stream()
              .anyMatch(type -> indexed.contains(type.clusterName()))) {
        return OptionalLong.empty();
      }
      before.requireNext(change.after(), stamp);
      List<TypeChange> types = new ArrayList<>(TypeChange.of(before, change));
      types.sort(Comparator.comparingInt(type -> -type.vertices().size()));
      Map<Integer, Extent> extents = new ConcurrentHashMap<>(before.extents());
      Workers.forEachReading(
          types,
          type -> {
            VertexEditor editor = new VertexEditor(database, declared, type.type());
            int id = type.type().type();
            extents.put(id, apply(type, editor, change.after(), before.extent(id)));
          });
      new GraphHeader(before.load(), stamp, before.layout(), extents).update(record);
      headers.update(0, record.toRecord());
      headers.finish();
      log.prepare(freeBytes);
      return OptionalLong.of(database.sumGrowth());
    } catch (IOException | UncheckedIOException untouched) {
      throw new GraphUnavailableException(
          "Nothing was merged into " + folder + ": " + OrientRuntime.message(untouched), untouched);
    }
  }

  /** Returns the new extent. The graph shows which atoms are unused; the index would scan. */
  private static Extent apply(TypeChange change, VertexEditor vertex, Dataset after, Extent before)
      throws IOException {
    Field field = change.type().field();
    IntArrayList holes = new IntArrayList();
    for (Map.Entry<Integer, List<TypeChange.Link>> links : change.vertices().entrySet()) {
      int instance = links.getKey();
      if (instance < change.size()) {
        vertex.load(instance);
      } else {
        vertex.create(instance);
        if (field != null) {
          vertex.setValue(after.dictionary(field));
        }
      }
      if (change.deleted().contains(instance)) {
        vertex.delete();
        holes.add(instance);
        continue;
      }
      vertex.change(links.getValue());
      if (field != null && !vertex.hasLinks()) {
        holes.add(instance);
      }
      vertex.save();
    }
    vertex.finish();
    CodeSet touched =
        CodeSet.ofSorted(change.vertices().keySet().stream().mapToInt(i -> i).toArray());
    CodeSet untouched = before.holes().andNot(touched);
    return new Extent(change.newSize(), untouched.or(CodeSet.ofSorted(holes.toIntArray())));
  }
}
