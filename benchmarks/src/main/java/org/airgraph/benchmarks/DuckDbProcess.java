package org.airgraph.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** The peer of {@link ProcessWorkload}: opens a file, runs a query, prints its first row. */
public final class DuckDbProcess {
  private DuckDbProcess() {}

  public static void main(String[] arguments) throws SQLException {
    Properties options = new Properties();
    options.setProperty("duckdb.read_only", "true");
    try (Connection connection =
            DriverManager.getConnection("jdbc:duckdb:".concat(arguments[0]), options);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(arguments[1])) {
      row.next();
      for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
        System.out.println(row.getLong(column));
      }
    }
  }
}
