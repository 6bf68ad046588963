package org.airgraph.orient;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Dataset;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Table;
import org.airgraph.orient.VertexEditor.Link;

/**
 * Applies one merge to the pages of a closed database, without starting OrientDB. OrientDB would
 * write each touched page whole and twice; this writes the bytes that change.
 *
 * <p>The changed records come first, and show which links the atoms gain and lose. Each type has
 * files of its own, so types are worked on side by side.
 */
final class PageMerge {
  private static final Comparator<Link> IN_PAGE_ORDER =
      Comparator.comparingInt(Link::instance)
          .thenComparingInt(Link::slot)
          .thenComparingInt(Link::target);

  private final ClosedDatabase database;
  private final RawDocument.Declared declared;
  private final Dataset after;
  private final GraphHeader before;
  private final GraphHeader next;

  /** By the type of the atoms. */
  private final Map<Integer, List<Link>> links = new HashMap<>();

  private PageMerge(
      ClosedDatabase database,
      RawDocument.Declared declared,
      Dataset after,
      GraphHeader before,
      GraphHeader next) {
    this.database = database;
    this.declared = declared;
    this.after = after;
    this.before = before;
    this.next = next;
    for (VertexType type : before.layout().types()) {
      links.put(type.type(), Collections.synchronizedList(new ArrayList<>()));
    }
  }

  /**
   * Writes a merge to the {@link PageLog} of a graph's folder, which the caller has locked.
   *
   * @return the {@link ClosedDatabase#sumGrowth}; empty, with no log, if the graph has the stamp
   */
  static OptionalLong prepare(
      Path folder, Dataset after, Map<Table, CodeSet> changed, GraphStamp stamp) {
    try (PageLog log = new PageLog(folder);
        ClosedDatabase database = new ClosedDatabase(folder.resolve(EmbeddedStore.DATABASE), log)) {
      RawDocument.Declared declared = database.declaredProperties();
      ClusterEditor headers = database.cluster(GraphHeader.CLUSTER_NAME);
      RawDocument record = RawDocument.parse(headers.require(0), declared);
      GraphHeader before = GraphHeader.parse(record);
      if (before.stamp().equals(stamp)) {
        return OptionalLong.empty();
      }
      GraphHeader next = before.next(after, stamp);
      new PageMerge(database, declared, after, before, next).change(changed);
      next.update(record);
      headers.update(0, record.toRecord());
      headers.finish();
      log.prepare();
      return OptionalLong.of(database.sumGrowth());
    } catch (IOException | UncheckedIOException untouched) {
      throw new GraphUnavailableException(
          "Nothing was merged into " + folder + ": " + OrientRuntime.message(untouched), untouched);
    }
  }

  private void change(Map<Table, CodeSet> changed) {
    GraphLayout layout = before.layout();
    Workers.forEach(
        List.copyOf(changed.entrySet()),
        table ->
            changeRecords(layout.type(table.getKey().type()), table.getKey(), table.getValue()));
    List<VertexType> fields =
        layout.types().stream()
            .filter(VertexType::holdsAtoms)
            .filter(
                type -> !linksOf(type.type()).isEmpty() || size(next, type) > size(before, type))
            .sorted(Comparator.comparingInt(type -> -linksOf(type.type()).size()))
            .toList();
    Workers.forEach(fields, this::changeAtoms);
  }

  private List<Link> linksOf(int type) {
    return Objects.requireNonNull(links.get(type));
  }

  private static int size(GraphHeader header, VertexType type) {
    return header.extent(type.type()).size();
  }

  private void changeRecords(VertexType type, Table table, CodeSet records) throws IOException {
    CodeSet existing = after.records(table);
    List<Codes> columns = type.bags().stream().map(bag -> after.codes(bag.column())).toList();
    VertexEditor record = new VertexEditor(database, declared, type);
    for (int instance : records.toArray()) {
      if (instance < size(before, type)) {
        record.load(instance);
      } else if (existing.contains(instance)) {
        record.create(instance);
      } else {
        throw new IllegalArgumentException("A merge cannot delete a record that it inserts");
      }
      for (int slot = 0; slot < columns.size(); slot++) {
        setCell(record, instance, type.bags().get(slot), columns.get(slot).get(instance));
      }
      if (existing.contains(instance)) {
        record.save();
      } else {
        record.delete();
      }
    }
    record.finish();
  }

  private void setCell(VertexEditor record, int instance, VertexType.Bag bag, int atom)
      throws IOException {
    IntArrayList old = record.links(bag.column().index());
    IntArrayList wanted = atom == Codes.NULL ? IntArrayList.of() : IntArrayList.of(atom);
    if (!old.equals(wanted)) {
      record.setLinks(bag.column().index(), wanted);
      int slot = before.layout().type(bag.target()).slotOf(bag.column());
      List<Link> changes = linksOf(bag.target());
      old.forEach(lost -> changes.add(new Link(lost, slot, instance, false)));
      wanted.forEach(gained -> changes.add(new Link(gained, slot, instance, true)));
    }
  }

  private void changeAtoms(VertexType type) throws IOException {
    List<Link> changes = new ArrayList<>(linksOf(type.type()));
    changes.sort(IN_PAGE_ORDER);
    Dictionary dictionary = after.dictionary(Objects.requireNonNull(type.field()));
    int size = size(before, type);
    VertexEditor atom = new VertexEditor(database, declared, type);
    int done = 0;
    while (done < changes.size() && changes.get(done).instance() < size) {
      int instance = changes.get(done).instance();
      atom.load(instance);
      done = changeBags(atom, instance, changes, done);
    }
    for (int instance = size; instance < size(next, type); instance++) {
      atom.create(instance);
      atom.setValue(dictionary);
      done = changeBags(atom, instance, changes, done);
    }
    atom.finish();
  }

  /** Saves an atom with those changes from {@code start} on that are its own; returns their end. */
  private static int changeBags(VertexEditor atom, int instance, List<Link> changes, int start)
      throws IOException {
    int from = start;
    for (int to = start; to < changes.size() && changes.get(to).instance() == instance; ) {
      int slot = changes.get(to++).slot();
      if (to == changes.size()
          || changes.get(to).instance() != instance
          || changes.get(to).slot() != slot) {
        atom.change(slot, changes.subList(from, to));
        from = to;
      }
    }
    atom.save();
    return from;
  }
}
