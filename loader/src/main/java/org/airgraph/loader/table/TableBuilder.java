package org.airgraph.loader.table;

import java.util.ArrayList;
import java.util.List;

/**
 * Makes a table row by row: give each column at most one cell, then call {@link #endRow}. A column
 * that got none is null in that row, as is a column added later in the rows before it.
 */
public final class TableBuilder {
  private final String name;
  private final String source;
  private final List<ColumnBuilder> columns = new ArrayList<>();
  private int rowCount;

  public TableBuilder(String name, String source, List<String> columnNames) {
    this.name = name;
    this.source = source;
    columnNames.forEach(this::addColumn);
  }

  /** Adds a column at the right and returns its index. */
  public int addColumn(String columnName) {
    columns.add(new ColumnBuilder(columnName));
    return columns.size() - 1;
  }

  /** The column, ready for its cell of the current row. */
  public ColumnBuilder column(int index) {
    ColumnBuilder column = columns.get(index);
    column.padTo(rowCount);
    return column;
  }

  public int columnCount() {
    return columns.size();
  }

  /** The number of rows that have been ended. */
  public int rowCount() {
    return rowCount;
  }

  public void endRow() {
    rowCount++;
  }

  /** The table as it was fed: its texts have no numbers until it is typed. */
  public EncodedTable build() {
    List<EncodedColumn> built = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      built.add(column(index).build());
    }
    return new EncodedTable(name, source, rowCount, built);
  }
}
