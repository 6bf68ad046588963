package org.airgraph.loader.link;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.airgraph.model.Codes;

/** Finds the first row of a table with a given key. A key with a null part is never found. */
final class RowIndex {
  static final int NONE = -1;

  private static final int FIRST_TRY = 128;

  /** For a key of one column, the row of each atom. */
  private int[] rowOfAtom = {};

  /** For each further column, the row of each pair of the row found so far and its atom. */
  private final List<Long2IntOpenHashMap> steps = new ArrayList<>();

  private int distinct;
  private int complete;

  RowIndex(List<Codes> key) {
    this(key, key.get(0).size());
  }

  private RowIndex(List<Codes> key, int rowCount) {
    for (int part = 1; part < key.size(); part++) {
      Long2IntOpenHashMap step = new Long2IntOpenHashMap(rowCount);
      step.defaultReturnValue(NONE);
      steps.add(step);
    }
    for (int row = 0; row < rowCount; row++) {
      int first = steps.isEmpty() ? addAtom(key.get(0).get(row), row) : addParts(key, row);
      complete += first == NONE ? 0 : 1;
      distinct += first == row ? 1 : 0;
    }
  }

  /** Whether no two rows have the same key. */
  boolean isUnique() {
    return distinct == complete;
  }

  /** Whether most rows have all parts, and no two the same. A repeat usually shows early. */
  static boolean isKey(List<Codes> columns) {
    int rowCount = columns.get(0).size();
    for (long tried = FIRST_TRY; tried < rowCount / 4; tried *= 16) {
      if (!new RowIndex(columns, (int) tried).isUnique()) {
        return false;
      }
    }
    RowIndex index = new RowIndex(columns);
    return index.isUnique() && 2L * index.complete > rowCount;
  }

  /** The first row whose key equals the cells of {@code row} in other columns, or {@link #NONE}. */
  int find(List<Codes> columns, int row) {
    int found = columns.get(0).get(row);
    if (steps.isEmpty()) {
      return found == Codes.NULL || found >= rowOfAtom.length ? NONE : rowOfAtom[found];
    }
    for (int part = 1; part < columns.size() && found != NONE; part++) {
      found = steps.get(part - 1).get(pair(found, columns.get(part).get(row)));
    }
    return found;
  }

  /** Whether no part of the row's key is null. */
  static boolean isComplete(List<Codes> columns, int row) {
    for (int part = 0; part < columns.size(); part++) {
      if (columns.get(part).get(row) == Codes.NULL) {
        return false;
      }
    }
    return true;
  }

  private int addAtom(int atom, int row) {
    if (atom == Codes.NULL) {
      return NONE;
    }
    int known = rowOfAtom.length;
    if (atom >= known) {
      rowOfAtom = Arrays.copyOf(rowOfAtom, Math.max(atom + 1, known + known / 2));
      Arrays.fill(rowOfAtom, known, rowOfAtom.length, NONE);
    }
    if (rowOfAtom[atom] == NONE) {
      rowOfAtom[atom] = row;
    }
    return rowOfAtom[atom];
  }

  private int addParts(List<Codes> key, int row) {
    if (!isComplete(key, row)) {
      return NONE;
    }
    int first = key.get(0).get(row);
    for (int part = 1; part < key.size(); part++) {
      int known = steps.get(part - 1).putIfAbsent(pair(first, key.get(part).get(row)), row);
      first = known == NONE ? row : known;
    }
    return first;
  }

  private static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }
}
