package org.airgraph.model;

import java.util.List;

/** A type of record. */
public record Table(int type, String name, List<Column> columns) {
  public Table {
    columns = List.copyOf(columns);
  }

  /** The column of that name, or a {@link BadInputException} that lists the nearest. */
  public Column column(String columnName) {
    for (Column column : columns) {
      if (column.name().equals(columnName)) {
        return column;
      }
    }
    throw Names.unknown(
        "column of " + name, columnName, columns.stream().map(Column::name).toList());
  }
}
