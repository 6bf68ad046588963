package org.airgraph.join;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.airgraph.model.Cancellation;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.CompositeKey.Member;
import org.airgraph.model.Dataset;
import org.airgraph.model.Parallel;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Tuples;
import org.airgraph.ops.Selection;

/**
 * The table that a {@link CompositeKey} defines. A member that lacks some parts adds no row where a
 * fuller one already matches, since the join would show it as a null that the data does not have.
 */
final class HiddenTable {
  private final CompositeKey key;
  private final List<RoleField> parts;
  private final int size;
  private final int[][] columns;

  /** For each member, the row of each record's own combination, or null where it added none. */
  private final Map<Member, Codes> ownRows = new HashMap<>();

  private final List<Member> witnesses;

  /** How a member's records and the hidden rows map to common keys. */
  record Keys(Codes ofRecords, Codes ofRows, int count) {}

  HiddenTable(Dataset data, CompositeKey key) {
    this.key = key;
    this.parts = key.parts();
    // The last column keeps a combination with a null in its key to the member it came from.
    Tuples rows = Tuples.ofWidth(parts.size() + 1);
    // A referenced table comes before those that refer to it, so that rows get its record numbers.
    Comparator<Member> fullestFirst =
        Comparator.<Member>comparingInt(member -> -member.parts().size())
            .thenComparingInt(member -> data.records(member.role().table()).size());
    for (Member member : key.members().stream().sorted(fullestFirst).toList()) {
      ownRows.put(member, Codes.of(addRows(data, member, rows)));
    }
    size = rows.size();
    columns = rows.columns();
    witnesses =
        key.members().stream()
            .filter(member -> rowsOf(member, data.records(member.role().table())).size() == size)
            .min(Comparator.comparingInt(member -> own(member).size()))
            .map(List::of)
            .orElse(key.members());
  }

  /** Most records of a large member have a row already, and all cores can look for those. */
  private int[] addRows(Dataset data, Member member, Tuples rows) {
    Tuples matched = Tuples.ofWidth(member.key().size());
    if (member.parts().size() < parts.size() && member.key().size() == member.parts().size()) {
      matched.add(keyColumns(member, rows.columns()), rows.size(), new int[rows.size()]);
    }
    int[] own = new int[data.codes(member.columns(member.parts()).get(0)).size()];
    Arrays.fill(own, Codes.NULL);
    CodeSet records = data.records(member.role().table());
    Parallel.run(
        own.length,
        10L * own.length,
        () -> new Numberer(data, member, records, matched, rows::find, own));
    CodeSet rest = records.filter(record -> own[record] == Codes.NULL);
    Parallel.run(own.length, 0, () -> new Numberer(data, member, rest, matched, rows::add, own));
    return own;
  }

  /** Looks up or adds the combination at one position. */
  private interface Numbering {
    int of(int[][] columns, int at);
  }

  /** Notes the row of some records' combinations, unless their key is among those matched. */
  private final class Numberer implements Parallel.Worker {
    private final Dataset data;
    private final Member member;
    private final CodeSet records;
    private final Tuples matched;
    private final Numbering numbering;
    private final int[] own;
    private final int[] found = new int[Parallel.BATCH];
    private final int[][] cells = new int[parts.size() + 1][Parallel.BATCH];

    Numberer(
        Dataset data,
        Member member,
        CodeSet records,
        Tuples matched,
        Numbering numbering,
        int[] own) {
      this.data = data;
      this.member = member;
      this.records = records;
      this.matched = matched;
      this.numbering = numbering;
      this.own = own;
      Arrays.stream(cells).forEach(column -> Arrays.fill(column, Codes.NULL));
    }

    @Override
    public void batch(int from, int to) {
      Cancellation.check();
      int count = records.read(from, to, found);
      for (RoleField part : member.parts()) {
        data.codes(part.columnIn(member.role())).gather(found, count, cells[parts.indexOf(part)]);
      }
      int[][] keyCells = keyColumns(member, cells);
      int mark = key.members().indexOf(member);
      for (int i = 0; i < count; i++) {
        boolean complete = Tuples.isComplete(keyCells, i);
        cells[cells.length - 1][i] = complete ? Codes.NULL : mark;
        if (!complete || matched.size() == 0 || matched.find(keyCells, i) == Codes.NULL) {
          own[found[i]] = numbering.of(cells, i);
        }
      }
    }
  }

  int size() {
    return size;
  }

  Codes codes(RoleField part) {
    return Codes.of(columns[parts.indexOf(part)]);
  }

  Keys keys(Dataset data, Role role) {
    Member member =
        key.members().stream().filter(m -> m.role().equals(role)).findAny().orElseThrow();
    Codes own = own(member);
    if (member.key().size() == parts.size()) {
      return new Keys(own, new Maps.Identity(size), size);
    }
    // A row whose key has a null is a key to itself, above those of the complete ones.
    int[][] rowCells = keyColumns(member, columns);
    Tuples complete = Tuples.ofWidth(rowCells.length);
    int[] ofRows = new int[size];
    Arrays.setAll(
        ofRows, row -> Tuples.isComplete(rowCells, row) ? complete.add(rowCells, row) : -1);
    int count = complete.size();
    for (int row = 0; row < size; row++) {
      ofRows[row] = ofRows[row] == Codes.NULL ? count++ : ofRows[row];
    }
    List<Codes> cells = member.columns(member.key()).stream().map(data::codes).toList();
    int[][] cell = new int[cells.size()][1];
    int[] ofRecords = new int[own.size()];
    for (int record = 0; record < ofRecords.length; record++) {
      if (own.get(record) != Codes.NULL) {
        ofRecords[record] = ofRows[own.get(record)];
      } else {
        for (int part = 0; part < cell.length; part++) {
          cell[part][0] = cells.get(part).get(record);
        }
        ofRecords[record] = complete.find(cell, 0);
      }
    }
    return new Keys(Codes.of(ofRecords), Codes.of(ofRows), count);
  }

  /** The rows that come from possible records. */
  CodeSet possible(Selection selection) {
    CodeSet rows = CodeSet.EMPTY;
    for (Member member : witnesses) {
      rows = rows.or(rowsOf(member, selection.records(member.role())));
    }
    return rows;
  }

  private CodeSet rowsOf(Member member, CodeSet records) {
    return Maps.image(own(member), records, size);
  }

  private Codes own(Member member) {
    return Objects.requireNonNull(ownRows.get(member));
  }

  private int[][] keyColumns(Member member, int[][] all) {
    return member.key().stream().map(part -> all[parts.indexOf(part)]).toArray(int[][]::new);
  }
}
