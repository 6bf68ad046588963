package org.airgraph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.loader.table.TableBuilder;

/**
 * Small random tables whose links form loops of every sort: self references, several links to one
 * table, overlapping composite keys, and columns that repeat a lookup, faithfully or not. Keys may
 * be null, unmatched or, now and then, not unique.
 */
final class LoopyTables {
  private static final int NULL = -1;
  private static final int ROWS = 6;

  private final Random random;
  private final List<Sketch> sketches = new ArrayList<>();
  private final Set<String> links = new LinkedHashSet<>();

  /**
   * A table in the making.
   *
   * @param reached for each table that its links lead to, the row there of each of its rows
   */
  private record Sketch(
      String name, List<String> key, Map<String, int[]> columns, Map<Sketch, int[]> reached) {
    int[] column(String column) {
      return Objects.requireNonNull(columns.get(column));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sketch sketch && name.equals(sketch.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  LoopyTables(Random random) {
    this.random = random;
    int mostLinks = random.nextInt(1, 4);
    for (int count = random.nextInt(3, 7); sketches.size() < count; ) {
      Sketch table = keyed("t" + sketches.size());
      int linkCount = sketches.size() == count - 1 ? 3 : 1 + random.nextInt(mostLinks);
      for (int link = 0; link < linkCount && !sketches.isEmpty(); link++) {
        refer(table, sketches.get(Math.max(0, sketches.size() - 1 - random.nextInt(mostLinks))));
      }
      sketches.add(table);
    }
    if (random.nextInt(3) == 0) {
      refer(pick(sketches), pick(sketches));
    }
  }

  List<String> links() {
    return List.copyOf(links);
  }

  List<EncodedTable> tables() {
    List<EncodedTable> tables = new ArrayList<>();
    for (Sketch sketch : sketches) {
      List<String> names = List.copyOf(sketch.columns.keySet());
      TableBuilder builder = new TableBuilder(sketch.name, "", names);
      for (int row = 0; row < ROWS; row++) {
        for (int index = 0; index < names.size(); index++) {
          int cell = sketch.column(names.get(index))[row];
          builder.column(index).addText(cell == NULL ? null : "v" + cell);
        }
        builder.endRow();
      }
      tables.add(builder.build());
    }
    return tables;
  }

  private Sketch keyed(String name) {
    boolean composite = random.nextInt(3) == 0;
    boolean unique = random.nextInt(10) > 0;
    Sketch table =
        new Sketch(
            name,
            composite ? List.of("group", "id") : List.of("id"),
            new LinkedHashMap<>(),
            new LinkedHashMap<>());
    if (composite) {
      table.columns.put("group", cells(row -> row % 2));
    }
    table.columns.put("id", cells(row -> !unique ? random.nextInt(4) : composite ? row / 2 : row));
    return table;
  }

  private void refer(Sketch table, Sketch target) {
    int[] rows = cells(row -> random.nextInt(ROWS));
    if (!table.reached.isEmpty() && random.nextInt(4) > 0) {
      // Another way to a table that is reached already, which mostly agrees with the first.
      Sketch known = pick(List.copyOf(table.reached.keySet()));
      target = random.nextInt(4) > 0 ? known : target;
      rows = table.reached.getOrDefault(target, rows);
    }
    int[] chosen = rows;
    boolean noisy = random.nextInt(3) == 0;
    List<String> from = new ArrayList<>();
    for (String part : target.key) {
      boolean shared =
          part.equals("group") && table.columns.containsKey(part) && random.nextInt(4) > 0;
      String name = shared ? part : "c" + table.columns.size();
      int[] key = target.column(part);
      if (!shared) {
        table.columns.put(name, cells(row -> noisy ? disturb(key[chosen[row]]) : key[chosen[row]]));
      }
      from.add(name);
    }
    links.add(
        table.name
            + "."
            + String.join("+", from)
            + "="
            + target.name
            + "."
            + String.join("+", target.key));
    table.reached.putIfAbsent(target, chosen);
    Map.copyOf(target.reached).entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Comparator.comparing(Sketch::name)))
        .forEach(
            far ->
                table.reached.putIfAbsent(far.getKey(), cells(row -> far.getValue()[chosen[row]])));
  }

  private int disturb(int cell) {
    return switch (random.nextInt(12)) {
      case 0, 1 -> NULL;
      case 2 -> ROWS + random.nextInt(2);
      case 3 -> random.nextInt(ROWS);
      default -> cell;
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static int[] cells(IntUnaryOperator ofRow) {
    return IntStream.range(0, ROWS).map(ofRow).toArray();
  }
}
