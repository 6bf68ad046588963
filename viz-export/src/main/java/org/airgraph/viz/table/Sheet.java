package org.airgraph.viz.table;

import java.util.ArrayList;
import java.util.List;
import org.airgraph.cube.Cell;
import org.airgraph.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * Named columns and rows of cells, on their way out.
 *
 * @param rows read once per write, and may be computed as they are read; a blank cell is null
 */
public record Sheet(String name, List<String> columns, Iterable<List<@Nullable Value>> rows) {
  public Sheet {
    columns = List.copyOf(columns);
  }

  /** The cells of a cube as a row. */
  public static List<@Nullable Value> row(List<Cell> cells) {
    List<@Nullable Value> values = new ArrayList<>(cells.size());
    cells.forEach(cell -> values.add(cell.isNull() ? null : cell.value().toValue()));
    return values;
  }
}
