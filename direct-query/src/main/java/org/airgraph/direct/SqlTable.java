package org.airgraph.direct;

import java.util.List;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.jdbc.JdbcReader;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.loader.type.Typing;
import org.airgraph.model.Dataset;
import org.airgraph.model.Table;

/** A table of the database, and how many rows it had at first. */
record SqlTable(JdbcReader.Declared declared, List<SqlColumn> columns, long rowCount) {
  /** The table in a FROM clause. */
  String from() {
    return declared.sqlName() + " " + SqlColumn.TABLE;
  }

  /** The rows of a query for all columns, typed as a load would. */
  EncodedTable read(Warehouse warehouse, Sql.Bound query, LoadOptions options, LoadReport report) {
    return new Typing(options, report)
        .apply(warehouse.table(query, declared.name()))
        .withKeys(declared.primaryKey(), declared.foreignKeys());
  }

  /** The table with the kinds that its columns were given in a model. */
  SqlTable typedAs(Table loaded, Dataset model) {
    return new SqlTable(
        declared,
        loaded.columns().stream()
            .map(column -> columns.get(column.index()).typedAs(column.field(), model))
            .toList(),
        rowCount);
  }
}
