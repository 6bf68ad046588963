package org.airgraph.direct;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import org.airgraph.loader.JdbcUrls;
import org.airgraph.model.BadInputException;

/** The engines whose answers are tested against loaded data, and how their SQL differs. */
enum Dialect {
  POSTGRESQL,
  DUCKDB,
  TRINO;

  private static final int MOST_DIGITS = 38;

  static Dialect of(String url) {
    for (Dialect dialect : values()) {
      if (url.startsWith("jdbc:" + dialect.name().toLowerCase(Locale.ROOT) + ":")) {
        return dialect;
      }
    }
    throw new BadInputException(
        "A direct query needs the jdbc: URL of PostgreSQL, DuckDB or Trino, not "
            + JdbcUrls.withoutPassword(url)
            + ".");
  }

  /** Whether a named subquery is computed once, however often it is used. */
  boolean sharesSubqueries() {
    return this != TRINO;
  }

  /** Whether all statements of a connection see the same data. */
  boolean hasSnapshots() {
    return this != TRINO;
  }

  /**
   * Whether a semi-join with a smaller table is better written as a join with its distinct keys.
   * DuckDB takes any IN to leave a fifth of the rows; PostgreSQL judges it better than the join.
   */
  boolean joinsKeys() {
    return this == DUCKDB;
  }

  /**
   * Whether a small table that only narrows larger ones is better read anew for each. PostgreSQL
   * has no statistics for a shared subquery.
   */
  boolean inlinesKeys() {
    return this == POSTGRESQL;
  }

  /** Trino takes a millisecond or more to plan each value of a list, but reads a map at once. */
  int mostListedValues() {
    return this == TRINO ? 100 : Integer.MAX_VALUE;
  }

  /**
   * Whether NaN may pass any comparison. Parquet's statistics leave it out, and DuckDB skips a
   * comparison that holds from the least value to the greatest.
   */
  boolean overlooksNaN() {
    return this == DUCKDB;
  }

  /** Whether a value can be bound; DuckDB's driver would send null for a longer decimal. */
  boolean canBind(Object value) {
    return this == POSTGRESQL
        || !(value instanceof BigDecimal number)
        || Math.max(number.precision(), number.scale()) <= MOST_DIGITS;
  }

  /** PostgreSQL would parse a date that is bound as a text anew for each row. */
  void bind(PreparedStatement statement, int position, Object value) throws SQLException {
    if (!(value instanceof Sql.Spelled spelled)) {
      statement.setObject(position, value);
    } else if (this == POSTGRESQL) {
      statement.setObject(position, spelled.text(), Types.OTHER);
    } else {
      statement.setString(position, spelled.text());
    }
  }

  /** Only Trino's timestamps can be finer than a microsecond. */
  String finestTimestamp() {
    return this == TRINO ? "TIMESTAMP(9)" : "TIMESTAMP(6)";
  }

  /** A cell of any type as a text. Trino casts neither nested nor binary values to one. */
  String text(String cell, String typeName) {
    if (this == TRINO && typeName.matches("(array|map|row|json)\\b.*")) {
      return "json_format(CAST(" + cell + " AS JSON))";
    }
    return this == TRINO && typeName.equals("varbinary")
        ? "concat('0x', lower(to_hex(" + cell + ")))"
        : Sql.text(cell);
  }

  /** Orders texts by their characters, whatever the database's locale. */
  String byCharacter(String text) {
    return this == POSTGRESQL ? text + " COLLATE \"C\"" : text;
  }

  /** The condition that a regular expression matches some part of a text. */
  String finds(String text, String pattern) {
    return (switch (this) {
          case POSTGRESQL -> "%s ~ %s";
          case DUCKDB -> "regexp_matches(%s, %s)";
          case TRINO -> "regexp_like(%s, %s)";
        })
        .formatted(text, pattern);
  }

  String page(long offset, long limit) {
    return (offset == 0 ? "" : " OFFSET " + offset)
        + (limit == Long.MAX_VALUE ? "" : " LIMIT " + Math.min(limit, Integer.MAX_VALUE));
  }
}
