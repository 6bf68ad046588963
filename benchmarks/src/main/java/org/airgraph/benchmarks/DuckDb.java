package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The peer, with its default of one thread per core. */
final class DuckDb {
  private DuckDb() {}

  static Connection inMemory() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:");
  }

  static Connection onFile(Path file) throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:" + file);
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Creates a table from a CSV file; {@code options} go to {@code read_csv}, after a comma. */
  static void importCsv(Connection connection, String table, Path file, String options)
      throws SQLException {
    String path = file.toString().replace("'", "''");
    execute(connection, "CREATE TABLE %s AS FROM read_csv('%s'%s)".formatted(table, path, options));
  }

  /** Turns a column of texts into an enum; any other stays as it is. */
  static void storeAsEnum(Connection connection, String table, String column) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT " + column + " FROM " + table + " LIMIT 0")) {
      if (!none.getMetaData().getColumnTypeName(1).equals("VARCHAR")) {
        return;
      }
    }
    execute(
        connection,
        """
        CREATE TYPE %1$s_%2$s AS ENUM (SELECT DISTINCT %2$s FROM %1$s WHERE %2$s NOT NULL ORDER BY 1);
        ALTER TABLE %1$s ALTER %2$s TYPE %1$s_%2$s
        """
            .formatted(table, column));
  }

  static void importTpch(Connection connection, Path folder) throws SQLException {
    for (String table : Tpch.TABLES) {
      importCsv(connection, table, folder.resolve(table + ".csv"), "");
    }
  }
}
