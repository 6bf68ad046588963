package org.airgraph.direct;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.airgraph.loader.type.Typing;
import org.airgraph.model.Field;
import org.airgraph.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * A column of the database.
 *
 * @param expression gives its cells as values of {@code type}, in a table called {@link #TABLE}
 * @param kind what the loader made of a sample
 */
record SqlColumn(String name, String expression, SqlType type, int scale, Field.Kind kind) {
  static final String TABLE = "t";

  static SqlColumn of(ResultSetMetaData columns, int position) throws SQLException {
    String name = columns.getColumnLabel(position);
    String cell = TABLE + "." + Sql.quote(name);
    // Drivers agree less on JDBC's type codes than their engines do on the names.
    String typeName =
        columns.getColumnTypeName(position).toLowerCase(Locale.ROOT).replaceAll("\\(.*?\\)", "");
    return switch (typeName) {
      case "tinyint",
          "smallint",
          "integer",
          "bigint",
          "hugeint",
          "utinyint",
          "usmallint",
          "uinteger",
          "ubigint",
          "int2",
          "int4",
          "int8",
          "smallserial",
          "serial",
          "bigserial" ->
          of(name, cell, SqlType.INTEGER);
      case "decimal", "numeric" ->
          new SqlColumn(name, cell, SqlType.DECIMAL, columns.getScale(position), Field.Kind.TEXT);
      case "double", "float8" -> of(name, cell, SqlType.DOUBLE);
      // By way of its text, 0.1 stays 0.1.
      case "real", "float", "float4" ->
          of(name, "CAST(" + Sql.text(cell) + " AS DOUBLE PRECISION)", SqlType.DOUBLE);
      case "date" -> of(name, cell, SqlType.DATE);
      case "timestamp" -> of(name, cell, SqlType.TIMESTAMP);
      case "timestamptz", "timestamp with time zone" ->
          of(name, "CAST(" + cell + " AT TIME ZONE 'UTC' AS TIMESTAMP(6))", SqlType.TIMESTAMP);
      case "varchar", "text" -> of(name, cell, SqlType.TEXT);
      default -> of(name, Sql.text(cell), SqlType.TEXT);
    };
  }

  private static SqlColumn of(String name, String expression, SqlType type) {
    return new SqlColumn(name, expression, type, 0, Field.Kind.TEXT);
  }

  SqlColumn withKind(Field.Kind loaded) {
    return new SqlColumn(name, expression, type, scale, loaded);
  }

  /** The cell, with null for all that loading counts as blank. */
  String cell() {
    if (hasNullMarkers()) {
      String blanks = Sql.list(Typing.NULL_MARKERS.stream().map(marker -> "'" + marker + "'"));
      return "CASE WHEN %1$s NOT IN ('', %2$s) THEN %1$s END".formatted(expression, blanks);
    }
    return cell(expression);
  }

  /** The {@link #cell} for what a subquery calls the {@link #key}. */
  String cell(String key) {
    return type == SqlType.TEXT ? "NULLIF(" + key + ", '')" : key;
  }

  /** The cell with the empty text left in, which is quicker to group and lets an index serve. */
  String key() {
    return hasNullMarkers() ? cell() : expression;
  }

  private boolean hasNullMarkers() {
    return type == SqlType.TEXT && kind != Field.Kind.TEXT && kind != Field.Kind.BOOLEAN;
  }

  /** Whether the loader spells its cells as the database does when they are cast to text. */
  boolean isSpelledAlike() {
    return type != SqlType.TEXT || expression.startsWith(TABLE) || kind == Field.Kind.BOOLEAN;
  }

  /** Whether equal values of the two are equal in SQL, and spelled alike. */
  boolean isComparableWith(SqlColumn other) {
    boolean exact = Set.of(SqlType.INTEGER, SqlType.DECIMAL).containsAll(List.of(type, other.type));
    return (type == other.type || exact) && scale == other.scale;
  }

  @Nullable Value readCell(@Nullable String text) {
    return text == null ? null : read(text);
  }

  Value read(String text) {
    return hasNullMarkers() ? Value.parse(text) : type.read(text);
  }
}
