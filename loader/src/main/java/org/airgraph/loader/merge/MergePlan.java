package org.airgraph.loader.merge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.airgraph.index.Changes;
import org.airgraph.index.Datasets;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.merge.ChangeTable.Operation;
import org.airgraph.loader.table.CodeList;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.type.FixedTyping;
import org.airgraph.model.AirId;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Column;
import org.airgraph.model.Dataset;
import org.airgraph.model.Field;
import org.airgraph.model.Table;
import org.airgraph.model.Value;

/**
 * What a {@link Merge} changes in a dataset. The rows of one key apply in their order, and only
 * their net effect counts, so the same merge a second time changes nothing.
 */
public final class MergePlan {
  private static final int NO_RECORD = -1;

  private final Dataset data;
  private final Table table;
  private final List<Column> key;
  private final LoadReport notes = new LoadReport();
  private final ChangeTable source;
  private final Map<Field, AtomCodes> atoms = new HashMap<>();

  /** The file's columns, in the codes of their fields. */
  private final Map<Column, Codes> given = new LinkedHashMap<>();

  private final Map<List<Integer>, Target> targets = new LinkedHashMap<>();
  private final SortedMap<Integer, Target> changed = new TreeMap<>();

  /** One key of the file, and what its rows come to. */
  private static final class Target {
    int record = NO_RECORD;
    int lastRow;
    boolean deleted;

    /** Whether the columns that the file lacks lose their values. */
    boolean cleared;

    int[] cells = {};
  }

  private MergePlan(Dataset data, Merge merge) {
    this.data = data;
    this.table = data.schema().role(merge.table()).table();
    this.source = new ChangeTable(merge, table, notes);
    this.key = merge.key().stream().map(table::column).toList();
    FixedTyping typing = new FixedTyping(merge.reading(), notes);
    source.columns().forEach(column -> encode(column, typing));
  }

  /**
   * Reads the file and works out its effect.
   *
   * @throws org.airgraph.model.BadInputException for an unknown column or operation, a blank key,
   *     or a key that several records have
   */
  public static MergePlan of(Dataset data, Merge merge) {
    MergePlan plan = new MergePlan(data, merge);
    plan.collectKeys();
    plan.findRecords();
    plan.resolve();
    return plan;
  }

  private void encode(EncodedColumn raw, FixedTyping typing) {
    Column column = table.column(raw.name());
    Field field = column.field();
    EncodedColumn typed = typing.apply(raw, field, data.dictionary(field));
    // As a key, 1081.0 means the record 1081; but 1.10 may well be another version than 1.1.
    boolean byNumber =
        key.contains(column)
            ? field.kind() != Field.Kind.DECIMAL
            : data.schema().columnsOf(field).size() > 1;
    boolean isReference =
        data.schema().links().stream().anyMatch(link -> link.from().contains(column));
    int[] codes = atomsOf(field).codesOf(typed.dictionary(), byNumber, isReference);
    given.put(column, CodeList.remap(typed.codes(), codes));
  }

  private AtomCodes atomsOf(Field field) {
    return atoms.computeIfAbsent(field, unseen -> new AtomCodes(data.dictionary(field)));
  }

  private void collectKeys() {
    List<Codes> parts = key.stream().map(c -> Objects.requireNonNull(given.get(c))).toList();
    for (int row = 0; row < source.rowCount(); row++) {
      Operation operation = source.operation(row);
      List<Integer> rowKey = cellsOf(parts, row);
      int blank = rowKey.indexOf(Codes.NULL);
      if (blank >= 0) {
        throw source.error(row, "the key column " + key.get(blank).name() + " is blank.");
      }
      Target target = targets.computeIfAbsent(rowKey, unseen -> new Target());
      target.lastRow = row;
      target.deleted = operation == Operation.DELETE;
      target.cleared |= operation != Operation.UPDATE;
    }
  }

  private static List<Integer> cellsOf(List<Codes> columns, int row) {
    List<Integer> cells = new ArrayList<>(columns.size());
    for (Codes column : columns) {
      cells.add(column.get(row));
    }
    return cells;
  }

  private void findRecords() {
    List<Codes> parts = key.stream().map(data::codes).toList();
    for (int record : KeyLookup.candidates(data, key, targets.keySet())) {
      Target target = targets.get(cellsOf(parts, record));
      if (target != null && target.record != NO_RECORD) {
        throw source.error(
            target.lastRow,
            "several records of %s have this row's %s, such as %s and %s. Give --on columns that identify one."
                .formatted(
                    table.name(),
                    String.join(" and ", key.stream().map(Column::name).toList()),
                    new AirId(table.type(), target.record),
                    new AirId(table.type(), record)));
      } else if (target != null) {
        target.record = record;
      }
    }
  }

  /** Gives each key its final cells, and keeps those that differ from the stored ones. */
  private void resolve() {
    List<Codes> stored = table.columns().stream().map(data::codes).toList();
    int nextRecord = Datasets.size(data, table);
    for (Target target : targets.values()) {
      int[] before = new int[stored.size()];
      boolean exists = target.record != NO_RECORD;
      Arrays.setAll(before, i -> exists ? stored.get(i).get(target.record) : Codes.NULL);
      target.cells = before.clone();
      if (target.cleared) {
        Arrays.fill(target.cells, Codes.NULL);
      }
      if (!target.deleted) {
        given.forEach(
            (column, codes) ->
                target.cells[column.index()] =
                    atomsOf(column.field()).keep(codes.get(target.lastRow)));
      }
      if (!Arrays.equals(before, target.cells)) {
        changed.put(exists ? target.record : nextRecord++, target);
      }
    }
  }

  public Changes changes() {
    Map<Field, List<Value>> added = new HashMap<>();
    atoms.forEach((field, codes) -> added.put(field, codes.added()));
    added.values().removeIf(List::isEmpty);
    int[] records = changed.keySet().stream().mapToInt(Integer::intValue).toArray();
    int[][] codes = new int[table.columns().size()][];
    Arrays.setAll(codes, i -> changed.values().stream().mapToInt(row -> row.cells[i]).toArray());
    return new Changes(
        added,
        changed.isEmpty()
            ? List.of()
            : List.of(new Changes.Rows(table, records, codes, deleted())));
  }

  private CodeSet deleted() {
    return CodeSet.ofSorted(
        changed.values().stream().filter(row -> row.deleted).mapToInt(row -> row.record).toArray());
  }

  public MergeReport report() {
    int inserted = changed.tailMap(Datasets.size(data, table)).size();
    int deleted = deleted().size();
    int updated = changed.size() - inserted - deleted;
    return new MergeReport(inserted, updated, deleted, targets.size() - changed.size(), notes);
  }
}
