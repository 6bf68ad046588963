package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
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

  static void importTpch(Connection connection, Path folder) throws SQLException {
    for (String table : Tpch.TABLES) {
      importCsv(connection, table, folder.resolve(table + ".csv"), "");
    }
  }
}
