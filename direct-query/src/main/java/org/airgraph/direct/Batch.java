package org.airgraph.direct;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Column;
import org.airgraph.model.Step;
import org.airgraph.model.Value;
import org.airgraph.ops.Remote;

/**
 * Counts and tallies that are asked together. What reads the same records shares a query, and where
 * the engine computes a subquery once, all share a statement. Each row of an answer is the number
 * of a question, a value or null, and a count.
 */
final class Batch {
  /** Tallies are held in memory; longer lists are read in pages. */
  private static final int MOST_TALLIED = 1_000_000;

  /** Below every engine's limit on the columns of a query and on its grouping sets. */
  private static final int QUESTIONS_PER_QUERY = 500;

  private final Lookups lookups;
  private final Mapping mapping;
  private final List<Step> sized;
  private final List<Step.HeldBy> tallied;
  private final int limit;
  private final Map<Step, Long> sizes = new HashMap<>();
  private final Map<Step.HeldBy, Map<Value, Long>> tallies = new HashMap<>();
  private int talliedValues;

  Batch(Lookups lookups, Collection<Step> sized, Collection<Step.HeldBy> tallied, int limit) {
    this.lookups = lookups;
    this.mapping = lookups.mapping();
    this.tallied = tallied.stream().distinct().toList();
    // A whole tally tells its own size.
    Set<Step> told = limit == Remote.ALL_VALUES ? Set.copyOf(tallied) : Set.of();
    this.sized = sized.stream().distinct().filter(step -> !told.contains(step)).toList();
    this.limit = limit;
  }

  Map<Step, Long> sizes() {
    return sizes;
  }

  Map<Step.HeldBy, Map<Value, Long>> tallies() {
    return tallies;
  }

  void run(Warehouse warehouse) {
    List<List<Integer>> groups = groups();
    if (groups.isEmpty()) {
      return;
    }
    for (List<List<Integer>> together :
        mapping.dialect().sharesSubqueries()
            ? List.of(groups)
            : groups.stream().map(List::of).toList()) {
      StepSql steps = new StepSql(lookups);
      String query = Sql.unionAll(together.stream().flatMap(group -> queries(steps, group)));
      long most =
          tallied.isEmpty()
              ? Long.MAX_VALUE
              : sized.size() + tallied.size() * 2L + MOST_TALLIED + 1;
      warehouse.read(steps.finish(query + mapping.dialect().page(0, most)), this::take);
    }
    if (limit == Remote.ALL_VALUES) {
      tallied.forEach(
          cells -> sizes.put(cells, (long) tallies.getOrDefault(cells, Map.of()).size()));
    }
  }

  /** The questions, numbered with the sizes first, by the records that they read. */
  private List<List<Integer>> groups() {
    Map<Step, List<Integer>> bySource = new LinkedHashMap<>();
    for (int number = 0; number < sized.size() + tallied.size(); number++) {
      Step step = question(number);
      bySource
          .computeIfAbsent(
              step instanceof Step.HeldBy held ? held.records() : step, source -> new ArrayList<>())
          .add(number);
    }
    List<List<Integer>> groups = new ArrayList<>();
    for (List<Integer> all : bySource.values()) {
      for (int from = 0; from < all.size(); from += QUESTIONS_PER_QUERY) {
        groups.add(all.subList(from, Math.min(all.size(), from + QUESTIONS_PER_QUERY)));
      }
    }
    return groups;
  }

  /** The atoms of a field that only one column holds are those of all its records. */
  private Step question(int number) {
    Step step = number < sized.size() ? sized.get(number) : tallied.get(number - sized.size());
    if (step instanceof Step.All
        && !mapping.isTable(step.type())
        && mapping.columnsOf(step.type()).size() == 1) {
      Column column = mapping.columnsOf(step.type()).get(0);
      return new Step.HeldBy(column, new Step.All(column.table()));
    }
    return step;
  }

  private Stream<String> queries(StepSql steps, List<Integer> group) {
    Step first = question(group.get(0));
    if (!(first instanceof Step.HeldBy) && !mapping.isTable(first.type())) {
      return Stream.of(
          "SELECT %d, %s, %s".formatted(group.get(0), Sql.text("NULL"), steps.size(first)));
    }
    StepSql.Records records =
        steps.records(first instanceof Step.HeldBy held ? held.records() : first);
    Map<Boolean, List<Integer>> byGrouping =
        group.stream().collect(Collectors.partitioningBy(this::isGroupingSet));
    List<Integer> counts = byGrouping.getOrDefault(false, List.of());
    List<Integer> sets = byGrouping.getOrDefault(true, List.of());
    if (sets.stream().allMatch(number -> number < sized.size())) {
      return Stream.of(counts(records, group));
    }
    return Stream.concat(
        counts.isEmpty() ? Stream.empty() : Stream.of(counts(records, counts)),
        Stream.of(tallies(records, sets)));
  }

  /** The number of records is a tally by no column. */
  private boolean isGroupingSet(int number) {
    return number >= sized.size() || !(question(number) instanceof Step.HeldBy);
  }

  private String counts(StepSql.Records records, List<Integer> numbers) {
    if (numbers.size() == 1) {
      return "SELECT %d, %s, %s FROM %s"
          .formatted(
              numbers.get(0), Sql.text("NULL"), count(records, numbers.get(0)), records.name);
    }
    return "SELECT q, %s, %s FROM (SELECT %s FROM %s) counted CROSS JOIN (VALUES %s) questions (q)"
        .formatted(
            Sql.text("NULL"),
            choice(numbers, number -> "q = " + number + " THEN n" + number),
            Sql.list(numbers.stream().map(number -> count(records, number) + " AS n" + number)),
            records.name,
            Sql.list(numbers.stream().map(number -> "(" + number + ")")));
  }

  private String count(StepSql.Records records, int number) {
    return question(number) instanceof Step.HeldBy held
        ? "count(DISTINCT " + records.cell(held.column()) + ")"
        : "count(*)";
  }

  private String tallies(StepSql.Records records, List<Integer> numbers) {
    List<String> sets = new ArrayList<>();
    StringBuilder question = new StringBuilder("CASE");
    List<String> values = new ArrayList<>();
    String otherwise = "";
    for (int number : numbers) {
      if (question(number) instanceof Step.HeldBy held) {
        String key = records.key(held.column());
        sets.add("(" + key + ")");
        question.append(" WHEN grouping(%s) = 0 THEN %d".formatted(key, number));
        // A column is null in the groups of the others.
        values.add(Sql.text(key));
      } else {
        sets.add("()");
        otherwise = " ELSE " + number;
      }
    }
    String all =
        "SELECT %s%s END AS q, NULLIF(COALESCE(%s, ''), '') AS v, count(*) AS n FROM %s GROUP BY GROUPING SETS (%s)"
            .formatted(
                question,
                otherwise,
                Sql.list(values.stream()),
                records.name,
                Sql.list(sets.stream()));
    return limit == Remote.ALL_VALUES
        ? all
        : "SELECT q, v, n FROM (SELECT q, v, n, row_number() OVER (PARTITION BY q ORDER BY %s NULLS LAST) AS place FROM (%s) tallied) ranked WHERE place <= %d"
            .formatted(mapping.dialect().byCharacter("v"), all, limit);
  }

  private static String choice(List<Integer> numbers, Function<Integer, String> branch) {
    return numbers.stream().map(branch).collect(Collectors.joining(" WHEN ", "CASE WHEN ", " END"));
  }

  private Batch take(ResultSet rows) throws SQLException {
    while (rows.next()) {
      int number = rows.getInt(1);
      if (number < sized.size()) {
        sizes.put(sized.get(number), rows.getLong(3));
        continue;
      }
      String text = rows.getString(2);
      if (text == null) {
        continue;
      }
      Step.HeldBy cells = tallied.get(number - sized.size());
      if (++talliedValues > MOST_TALLIED) {
        throw new BadInputException(
            "These fields have over a million possible values. Read %s in pages, or select less."
                .formatted(cells.column().field().name()));
      }
      tallies
          .computeIfAbsent(cells, step -> new HashMap<>())
          .put(mapping.column(cells.column()).read(text), rows.getLong(3));
    }
    return this;
  }
}
