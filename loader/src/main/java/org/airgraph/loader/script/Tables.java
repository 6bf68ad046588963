package org.airgraph.loader.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.airgraph.expressions.Dual;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.CodeList;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Column;
import org.airgraph.model.Dataset;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;
import org.airgraph.model.Names;
import org.airgraph.model.Table;
import org.jspecify.annotations.Nullable;

/** The tables and mapping tables of a run, in load order. */
final class Tables {
  /** A table, which stays the same one when its name or rows change. */
  static final class Entry {
    String name;
    Frame frame;
    boolean distinct;
    boolean loose;

    /** Whether the rows are those of an earlier run, which a REPLACE load discards. */
    boolean inherited;

    List<String> mergeKey = List.of();

    private Entry(String name, Frame frame) {
      this.name = name;
      this.frame = frame;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Mapping> mappings = new HashMap<>();
  private @Nullable Entry latest;

  /** The tables of an earlier run. */
  static Tables of(Dataset earlier) {
    Tables tables = new Tables();
    Map<Field, Atoms> atoms = new ConcurrentHashMap<>();
    earlier.schema().fields().parallelStream()
        .forEach(field -> atoms.put(field, copy(earlier.dictionary(field))));
    for (Table table : earlier.schema().tables()) {
      int[] records = earlier.records(table).toArray();
      int[] codes = new int[records.length];
      Frame frame = new Frame(records.length);
      for (Column column : table.columns()) {
        earlier.codes(column).gather(records, records.length, codes);
        CodeList list = new CodeList();
        list.addAll(codes, codes.length);
        frame.add(
            column.name(), new Cells(Objects.requireNonNull(atoms.get(column.field())), list));
      }
      tables.add(table.name(), frame).inherited = true;
    }
    return tables;
  }

  private static Atoms copy(Dictionary dictionary) {
    AtomDictionary copy = new AtomDictionary();
    for (int code = 0; code < dictionary.size(); code++) {
      byte[] utf8 = dictionary.utf8(code);
      copy.append(utf8, 0, utf8.length, dictionary.number(code));
    }
    return new Atoms(copy);
  }

  List<Entry> all() {
    return List.copyOf(entries);
  }

  @Nullable Entry find(String name) {
    return entries.stream().filter(entry -> entry.name.equals(name)).findFirst().orElse(null);
  }

  /** The named table, or for null the one that was loaded last. */
  Entry get(@Nullable String name) {
    if (name == null) {
      if (entries.isEmpty()) {
        throw new BadInputException("No table has been loaded yet.");
      }
      return latest != null && entries.contains(latest) ? latest : entries.get(entries.size() - 1);
    }
    Entry entry = find(name);
    if (entry == null) {
      throw Names.unknown("table", name, entries.stream().map(each -> each.name).toList());
    }
    return entry;
  }

  @Nullable Entry withFields(Collection<String> names) {
    return entries.stream().filter(entry -> entry.frame.hasExactly(names)).findFirst().orElse(null);
  }

  Entry add(String wanted, Frame frame) {
    String name = wanted;
    for (int number = 1; find(name) != null; number++) {
      name = wanted + "-" + number;
    }
    Entry entry = new Entry(name, frame);
    entries.add(entry);
    return entry;
  }

  void markLatest(Entry entry) {
    latest = entry;
  }

  /** The first free name of the form INLINE01. */
  String numberedName(String stem) {
    for (int number = 1; ; number++) {
      String name = stem + (number < 10 ? "0" : "") + number;
      if (find(name) == null) {
        return name;
      }
    }
  }

  void drop(Entry entry) {
    entries.remove(entry);
  }

  List<String> fieldNames() {
    return entries.stream().flatMap(entry -> entry.frame.names().stream()).distinct().toList();
  }

  /** The tables that have a field; an error if none does. */
  List<Entry> holding(String field) {
    List<Entry> holding =
        entries.stream().filter(entry -> entry.frame.find(field) != null).toList();
    if (holding.isEmpty()) {
      throw Names.unknown("field", field, fieldNames());
    }
    return holding;
  }

  /** The columns of a field in all tables; none if there is no such field. */
  List<Cells> columns(String field) {
    return entries.stream()
        .filter(entry -> entry.frame.find(field) != null)
        .map(entry -> entry.frame.column(field))
        .toList();
  }

  /** The distinct values of a field, in load order. */
  List<Dual> values(String field) {
    return columns(field).stream()
        .flatMap(cells -> Arrays.stream(cells.heldCodes()).mapToObj(cells.atoms()::value))
        .distinct()
        .toList();
  }

  void addMapping(String name, Frame rows) {
    mappings.computeIfAbsent(name, key -> new Mapping()).addAll(rows);
  }

  Mapping mapping(String name) {
    Mapping mapping = mappings.get(name);
    if (mapping == null) {
      throw Names.unknown("mapping table", name, mappings.keySet());
    }
    return mapping;
  }

  void dropMapping(String name) {
    mappings.remove(name, mapping(name));
  }
}
