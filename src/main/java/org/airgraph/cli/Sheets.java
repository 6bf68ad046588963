package org.airgraph.cli;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.airgraph.model.Value;
import org.airgraph.viz.table.Sheet;
import org.jspecify.annotations.Nullable;

/** Makes sheets of what commands have to say. */
final class Sheets {
  private Sheets() {}

  /** A sheet whose rows are computed as they are written. */
  static Sheet of(String name, List<String> columns, Supplier<Stream<List<@Nullable Value>>> rows) {
    return new Sheet(name, columns, () -> rows.get().iterator());
  }

  /** Cells from values, numbers, nulls, and anything else by its text. */
  static List<@Nullable Value> row(@Nullable Object... cells) {
    List<@Nullable Value> row = new ArrayList<>(cells.length);
    for (Object cell : cells) {
      if (cell == null || cell instanceof Value) {
        row.add((Value) cell);
      } else {
        double number = cell instanceof Number given ? given.doubleValue() : Double.NaN;
        row.add(new Value(cell.toString(), number));
      }
    }
    return row;
  }

  /** The sheet's first rows; no later one is computed. */
  static Sheet first(long limit, Sheet sheet) {
    return new Sheet(
        sheet.name(),
        sheet.columns(),
        () ->
            new Iterator<List<@Nullable Value>>() {
              private final Iterator<List<@Nullable Value>> rows = sheet.rows().iterator();
              private long left = limit;

              @Override
              public boolean hasNext() {
                return left > 0 && rows.hasNext();
              }

              @Override
              public List<@Nullable Value> next() {
                if (left-- <= 0) {
                  throw new NoSuchElementException();
                }
                return rows.next();
              }
            });
  }
}
