package org.airgraph.join;

import java.util.Arrays;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Tuples;

/** Rows of codes filed under keys, so that those of one key lie side by side. Immutable. */
final class Fanout {
  private final Tuples keys;
  private final int[] starts;
  private final int[][] columns;

  /** Files row {@code i} of {@code cells} under {@code keyOfRow[i]}, which is below the bound. */
  Fanout(int[] keyOfRow, int bound, int[][] cells) {
    int rows = keyOfRow.length;
    keys = new Tuples(new int[] {bound}, rows);
    int[] places = new int[rows];
    keys.add(new int[][] {keyOfRow}, rows, places);
    // Counts go two slots up, so that after the fill each slot has moved to its list's start.
    starts = new int[keys.size() + 2];
    for (int list : places) {
      starts[list + 2]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    for (int row = 0; row < rows; row++) {
      places[row] = starts[places[row] + 1]++;
    }
    columns = new int[cells.length][rows];
    for (int column = 0; column < cells.length; column++) {
      for (int row = 0; row < rows; row++) {
        columns[column][places[row]] = cells[column][row];
      }
    }
  }

  /** Files some rows at the end of a hop under their keys. */
  static Fanout of(Hop hop, CodeSet ends) {
    int[] rows = ends.toArray();
    return new Fanout(Maps.targets(hop.to(), rows), hop.keyCount(), new int[][] {rows});
  }

  /** Files all rows under the key 0, for a product. */
  static Fanout ofAll(int rows, int[][] cells) {
    return new Fanout(new int[rows], 1, cells);
  }

  /** The list for the key at {@code key[0][at]}, or null if it has no rows or is null itself. */
  int list(int[][] key, int at) {
    return key[0][at] < 0 ? Codes.NULL : keys.find(key, at);
  }

  int start(int list) {
    return starts[list];
  }

  int end(int list) {
    return starts[list + 1];
  }

  int[] column(int index) {
    return columns[index];
  }
}
