package org.airgraph.direct;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
  private final List<Map<Value, Long>> found = new ArrayList<>();

  /** How many records each tally has met, those with a blank included. */
  private final long[] recordCounts;

  private int talliedValues;

  Batch(Lookups lookups, Collection<Step> sized, Collection<Step.HeldBy> tallied, int limit) {
    this.lookups = lookups;
    this.mapping = lookups.mapping();
    this.tallied = tallied.stream().distinct().toList();
    this.limit = limit;
    this.recordCounts = new long[this.tallied.size()];
    this.tallied.forEach(cells -> found.add(new HashMap<>()));
    noteSizesOfTallies();
    this.sized = sized.stream().distinct().filter(step -> !sizes.containsKey(step)).toList();
  }

  Map<Step, Long> sizes() {
    return sizes;
  }

  Map<Step.HeldBy, Map<Value, Long>> tallies() {
    return IntStream.range(0, tallied.size())
        .boxed()
        .collect(Collectors.toMap(tallied::get, found::get));
  }

  void run(Warehouse warehouse) {
    List<List<Integer>> groups = groups();
    if (groups.isEmpty()) {
      return;
    }
    // A tally has up to two rows for blanks.
    int most = sized.size() + 2 * tallied.size() + MOST_TALLIED + 1;
    for (List<List<Integer>> together :
        mapping.dialect().sharesSubqueries()
            ? List.of(groups)
            : groups.stream().map(List::of).toList()) {
      StepSql steps = new StepSql(lookups);
      String query = Sql.unionAll(together.stream().flatMap(group -> queries(steps, group)));
      warehouse.read(Sharing.choose(warehouse, steps, query), most, this::take);
    }
    noteSizesOfTallies();
  }

  /** A whole tally tells the number of its values and that of its records. */
  private void noteSizesOfTallies() {
    for (int index = 0; limit == Remote.ALL_VALUES && index < tallied.size(); index++) {
      sizes.put(tallied.get(index), (long) found.get(index).size());
      sizes.put(tallied.get(index).records(), recordCounts[index]);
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
    List<Integer> counts = group.stream().filter(number -> number < sized.size()).toList();
    List<Integer> lists = group.stream().filter(number -> number >= sized.size()).toList();
    Step source = first instanceof Step.HeldBy held ? held.records() : first;
    return Stream.concat(
        counts.isEmpty() ? Stream.empty() : Stream.of(counts(steps, source, counts)),
        lists.isEmpty() ? Stream.empty() : Stream.of(tallies(steps.records(source), lists)));
  }

  /** For count(DISTINCT) PostgreSQL sorts, which pays only where columns share the scan. */
  private String counts(StepSql steps, Step source, List<Integer> numbers) {
    if (numbers.size() == 1) {
      Step counted = question(numbers.get(0));
      return "SELECT %d, %s, %s"
          .formatted(
              numbers.get(0),
              Sql.text("NULL"),
              mapping.isTable(counted.type())
                  ? "count(*) FROM " + steps.records(counted).name
                  : steps.atoms().size(counted));
    }
    StepSql.Records records = steps.records(source);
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
    Function<Integer, String> key =
        number -> records.key(tallied.get(number - sized.size()).column());
    String keys = Sql.list(numbers.stream().map(key));
    // A column is null in the groups of the others.
    String all =
        numbers.size() == 1
            ? "SELECT %d AS q, %s AS v, count(*) AS n FROM %s GROUP BY %s"
                .formatted(numbers.get(0), Sql.text(keys), records.name, keys)
            : "SELECT %s AS q, COALESCE(%s) AS v, count(*) AS n FROM %s GROUP BY GROUPING SETS (%s)"
                .formatted(
                    choice(
                        numbers,
                        number -> "grouping(" + key.apply(number) + ") = 0 THEN " + number),
                    Sql.list(numbers.stream().map(key).map(Sql::text)),
                    records.name,
                    Sql.list(numbers.stream().map(number -> "(" + key.apply(number) + ")")));
    return limit == Remote.ALL_VALUES
        ? all
        : "SELECT q, v, n FROM (SELECT q, v, n, row_number() OVER (PARTITION BY q ORDER BY %s) AS place FROM (%s) tallied WHERE v <> '') ranked WHERE place <= %d"
            .formatted(mapping.dialect().byCharacter("v"), all, limit);
  }

  private static String choice(List<Integer> numbers, Function<Integer, String> branch) {
    return numbers.stream().map(branch).collect(Collectors.joining(" WHEN ", "CASE WHEN ", " END"));
  }

  private Batch take(ResultSet rows) throws SQLException {
    while (rows.next()) {
      int number = rows.getInt(1);
      String text = rows.getString(2);
      long count = rows.getLong(3);
      if (number < sized.size()) {
        sizes.put(sized.get(number), count);
        continue;
      }
      Step.HeldBy cells = tallied.get(number - sized.size());
      recordCounts[number - sized.size()] += count;
      if (text == null || text.isEmpty()) {
        continue;
      }
      if (++talliedValues > MOST_TALLIED) {
        throw new BadInputException(
            "These fields have over a million possible values. Read %s in pages, or select less."
                .formatted(cells.column().field().name()));
      }
      found.get(number - sized.size()).put(mapping.column(cells.column()).read(text), count);
    }
    return this;
  }
}
