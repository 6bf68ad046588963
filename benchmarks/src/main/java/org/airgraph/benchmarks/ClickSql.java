package org.airgraph.benchmarks;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.airgraph.benchmarks.Clicks.Join;
import org.airgraph.benchmarks.Clicks.Term;
import org.airgraph.benchmarks.Clicks.View;

/**
 * One click in SQL: each table is reduced once by semi-joins, to just the columns still needed, and
 * then counted. The benchmark tries every {@link Form} and keeps the fastest per kind of click.
 */
final class ClickSql {
  /** How the reduced tables are held, and how their fields are counted. */
  enum Form {
    TEMPORARY_TABLES,
    ONE_STATEMENT,
    ONE_STATEMENT_GROUPING_SETS,
    NOT_MATERIALISED
  }

  /** The engines, as their drivers name them. */
  private enum Engine {
    DUCKDB,
    POSTGRESQL,
    TRINO;

    static Engine of(Connection connection) throws SQLException {
      return valueOf(connection.getMetaData().getDatabaseProductName().toUpperCase(Locale.ROOT));
    }
  }

  private final Clicks clicks;
  private final Form form;
  private final Engine engine;

  /** The query behind each reduced table, in the order in which they depend on each other. */
  private final Map<String, String> reduced = new LinkedHashMap<>();

  private final List<String> counts = new ArrayList<>();

  private ClickSql(Clicks clicks, List<Term> terms, Form form, Engine engine) {
    this.engine = engine;
    this.clicks = clicks;
    this.form = form;
    Reduction all = new Reduction(terms, "");
    for (View view : clicks.views()) {
      count(view.name(), all.relation(view.name()));
    }
    for (String field : terms.stream().map(Term::field).distinct().toList()) {
      countAlternatives(field, terms);
    }
  }

  /**
   * Trino computes a subquery anew for each use, so forms with more uses only lose. It has no
   * temporary tables either, and gets ordinary ones in its memory.
   */
  static List<Form> forms(Connection connection) throws SQLException {
    return Engine.of(connection) == Engine.TRINO
        ? List.of(Form.TEMPORARY_TABLES, Form.ONE_STATEMENT_GROUPING_SETS)
        : List.of(Form.values());
  }

  static ClickAnswer click(Connection connection, Clicks clicks, List<Term> terms, Form form)
      throws SQLException {
    ClickSql sql = new ClickSql(clicks, terms, form, Engine.of(connection));
    ClickAnswer answer = new ClickAnswer();
    try (Statement statement = connection.createStatement()) {
      List<String> named = new ArrayList<>();
      for (Map.Entry<String, String> table : sql.reduced.entrySet()) {
        if (form == Form.TEMPORARY_TABLES) {
          String create =
              switch (sql.engine) {
                case DUCKDB -> "CREATE OR REPLACE TEMP TABLE %s AS %s";
                case POSTGRESQL ->
                    "DROP TABLE IF EXISTS %1$s; CREATE TEMP TABLE %1$s AS %2$s; ANALYZE %1$s";
                case TRINO -> "CREATE TABLE %s AS %s";
              };
          if (sql.engine == Engine.TRINO) {
            statement.execute("DROP TABLE IF EXISTS " + table.getKey());
          }
          statement.execute(create.formatted(table.getKey(), table.getValue()));
        } else {
          String hint = form == Form.NOT_MATERIALISED ? "NOT MATERIALIZED " : "";
          named.add(table.getKey() + " AS " + hint + "(" + table.getValue() + ")");
        }
      }
      String with = named.isEmpty() ? "" : "WITH " + String.join(", ", named) + " ";
      try (ResultSet rows = statement.executeQuery(with + String.join(" UNION ALL ", sql.counts))) {
        while (rows.next()) {
          if (rows.getString(2) != null) {
            answer.add(rows.getString(1), rows.getString(2), rows.getLong(3));
          }
        }
      }
    }
    return answer;
  }

  /** The columns on show in a view, each with the name of its field. */
  private Map<String, String> shownIn(String view) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (Clicks.Shown shown : clicks.shown()) {
      shown.holders().stream()
          .filter(holder -> holder.startsWith(view + "."))
          .forEach(holder -> fields.put(holder.substring(view.length() + 1), shown.field()));
    }
    return fields;
  }

  private void count(String view, String relation) {
    Map<String, String> fields = shownIn(view);
    if (fields.size() < 2 || form == Form.ONE_STATEMENT) {
      counts.add("SELECT '%s', '%s', count(*) FROM %s".formatted(ClickAnswer.ROWS, view, relation));
      fields.forEach(
          (column, field) ->
              counts.add(
                  "SELECT '%s', CAST(%s AS VARCHAR), count(*) FROM %s GROUP BY %2$s"
                      .formatted(field, column, relation)));
      return;
    }
    StringBuilder part = new StringBuilder();
    StringBuilder item = new StringBuilder();
    fields.forEach(
        (column, field) -> {
          part.append("WHEN grouping(%s) = 0 THEN '%s' ".formatted(column, field));
          item.append("WHEN grouping(%s) = 0 THEN CAST(%1$s AS VARCHAR) ".formatted(column));
        });
    counts.add(
        "SELECT CASE %sELSE '%s' END, CASE %sELSE '%s' END, count(*) FROM %s GROUP BY GROUPING SETS ((), %s)"
            .formatted(
                part, ClickAnswer.ROWS, item, view, relation, String.join(", ", fields.keySet())));
  }

  private void countAlternatives(String field, List<Term> terms) {
    List<Term> own = terms.stream().filter(term -> term.field().equals(field)).toList();
    List<Term> others = terms.stream().filter(term -> !own.contains(term)).toList();
    Term first = own.get(0);
    String source = new Reduction(others, "_" + first.column()).only(first.view(), first.column());
    // A table's own key needs no DISTINCT.
    boolean unique =
        clicks.tree().apply(Set.of()).stream()
            .anyMatch(
                join ->
                    join.right().equals(first.view())
                        && join.rightColumns().equals(first.column()));
    counts.add(
        "SELECT '%s', '%s', count(*) FROM (SELECT %s%s FROM (%s) cells) atoms WHERE NOT (%s)"
            .formatted(
                ClickAnswer.ALTERNATIVES,
                field,
                unique ? "" : "DISTINCT ",
                first.column(),
                source,
                own.stream().map(Term::sql).collect(Collectors.joining(" AND "))));
  }

  /** Semi-joins for some terms: in to the largest table between them, then out from it. */
  private final class Reduction {
    private final List<Term> terms;
    private final String suffix;
    private final List<Join> joins;

    Reduction(List<Term> terms, String suffix) {
      this.terms = terms;
      this.suffix = suffix;
      this.joins = clicks.tree().apply(terms.stream().map(Term::view).collect(Collectors.toSet()));
    }

    private List<Join> joinsOf(String view, String except) {
      return joins.stream()
          .filter(join -> join.left().equals(view) || join.right().equals(view))
          .map(join -> join.from(view))
          .filter(join -> !join.right().equals(except))
          .toList();
    }

    private List<Join> restrictingJoins(String view, String except) {
      return joinsOf(view, except).stream().filter(join -> restricts(join.right(), view)).toList();
    }

    private boolean hasTerms(String view) {
      return terms.stream().anyMatch(term -> term.view().equals(view));
    }

    private boolean restricts(String view, String towards) {
      return hasTerms(view) || !restrictingJoins(view, towards).isEmpty();
    }

    private String root() {
      return clicks.views().stream()
          .map(View::name)
          .filter(view -> hasTerms(view) || restrictingJoins(view, "").size() > 1)
          .findFirst()
          .orElseThrow();
    }

    private boolean leadsTo(String view, String from, String goal) {
      return view.equals(goal)
          || joinsOf(view, from).stream().anyMatch(join -> leadsTo(join.right(), view, goal));
    }

    /** One column of a view under all terms, with nothing else reduced on the way. */
    String only(String view, String column) {
      return select(view, column, "", List.of());
    }

    /** The name of the view's fully reduced table. */
    String relation(String view) {
      String name = "r_" + view + suffix;
      if (!reduced.containsKey(name)) {
        String root = root();
        Set<String> columns = new LinkedHashSet<>(shownIn(view).keySet());
        List<String> conditions = new ArrayList<>();
        String parent = "";
        for (Join join : joinsOf(view, "")) {
          if (leadsTo(join.right(), view, root)) {
            parent = join.right();
            conditions.add(semiJoin(join, "SELECT * FROM " + relation(parent)));
          } else {
            columns.addAll(List.of(join.leftColumns().split("\\+", -1)));
          }
        }
        reduced.put(
            name,
            select(
                view,
                columns.isEmpty() ? "1 AS one" : String.join(", ", columns),
                parent,
                conditions));
      }
      return name;
    }

    private String select(String view, String columns, String except, List<String> further) {
      List<String> semiJoins = new ArrayList<>(further);
      for (Join join : restrictingJoins(view, except)) {
        String key = join.rightColumns().replace("+", ", ");
        semiJoins.add(semiJoin(join, select(join.right(), key, view, List.of())));
      }
      List<String> filters =
          Stream.concat(
                  terms.stream().filter(t -> t.view().equals(view)).map(Term::sql),
                  engine == Engine.DUCKDB ? Stream.empty() : semiJoins.stream())
              .toList();
      String table =
          clicks.views().stream()
              .filter(v -> v.name().equals(view))
              .findFirst()
              .orElseThrow()
              .table();
      return "SELECT %s FROM %s %s %s%s"
          .formatted(
              columns,
              table,
              view + "_t",
              engine == Engine.DUCKDB ? String.join(" ", semiJoins) : "",
              filters.isEmpty() ? "" : " WHERE " + String.join(" AND ", filters));
    }

    private String semiJoin(Join join, String partner) {
      String[] left = join.leftColumns().split("\\+", -1);
      String[] right = join.rightColumns().split("\\+", -1);
      if (engine == Engine.TRINO && left.length == 1) {
        return "%s_t.%s IN (SELECT %s FROM (%s) k)"
            .formatted(join.left(), left[0], right[0], partner);
      }
      List<String> equal = new ArrayList<>();
      for (int index = 0; index < left.length; index++) {
        equal.add(
            "%s_t.%s = %s_k.%s".formatted(join.left(), left[index], join.right(), right[index]));
      }
      return (engine == Engine.DUCKDB
              ? "SEMI JOIN (%s) %s_k ON %s"
              : "EXISTS (SELECT 1 FROM (%s) %s_k WHERE %s)")
          .formatted(partner, join.right(), String.join(" AND ", equal));
    }
  }
}
