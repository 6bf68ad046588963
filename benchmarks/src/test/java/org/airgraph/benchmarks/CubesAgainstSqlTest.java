package org.airgraph.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.airgraph.AirGraph;
import org.airgraph.cube.Cell;
import org.airgraph.cube.Cube;
import org.airgraph.cube.CubeResult;
import org.airgraph.model.Value;
import org.airgraph.ops.Selection;
import org.airgraph.testing.TestFiles;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random cubes against DuckDB, which joins along foreign keys that are written out here. */
class CubesAgainstSqlTest {
  /** A join of two tables. */
  private record Edge(String one, String other, String condition) {}

  /** An aggregation of an argument that has one value for each row of a table. */
  private record Measured(String table, String argument) {}

  private record Data(List<Edge> edges, List<String> dimensions, List<Measured> measured) {}

  private static final List<String> FUNCTIONS =
      List.of(
          "Sum(", "Avg(", "Min(", "Max(", "Count(", "Count(DISTINCT ", "Sum(DISTINCT ", "Median(");

  @Test
  void onChinook() throws Exception {
    Data chinook =
        new Data(
            List.of(
                edge("Album.ArtistId", "Artist.ArtistId"),
                edge("Track.AlbumId", "Album.AlbumId"),
                edge("Track.GenreId", "Genre.GenreId"),
                edge("InvoiceLine.TrackId", "Track.TrackId"),
                edge("InvoiceLine.InvoiceId", "Invoice.InvoiceId"),
                edge("Invoice.CustomerId", "Customer.CustomerId"),
                edge("PlaylistTrack.TrackId", "Track.TrackId"),
                edge("PlaylistTrack.PlaylistId", "Playlist.PlaylistId")),
            List.of(
                "Artist.Name",
                "Genre.Name",
                "Playlist.Name",
                "Track.Composer",
                "Customer.State",
                "Customer.Country",
                "Invoice.BillingCity",
                "Year(Invoice.InvoiceDate)"),
            List.of(
                new Measured("Track", "Track.Milliseconds"),
                new Measured("Invoice", "Invoice.Total"),
                new Measured("InvoiceLine", "InvoiceLine.UnitPrice"),
                new Measured(
                    "InvoiceLine", "InvoiceLine.Quantity * Track.UnitPrice + Invoice.Total")));
    compare(TestFiles.shared("data/chinook"), chinook, 80);
  }

  @Test
  void onTpch(@TempDir Path folder) throws Exception {
    Data tpch =
        new Data(
            List.of(
                edge("lineitem.l_orderkey", "orders.o_orderkey"),
                edge("orders.o_custkey", "customer.c_custkey"),
                edge("lineitem.l_partkey", "part.p_partkey"),
                edge("lineitem.l_suppkey", "supplier.s_suppkey"),
                new Edge(
                    "lineitem", "partsupp", "l_partkey = ps_partkey AND l_suppkey = ps_suppkey")),
            List.of(
                "customer.c_mktsegment",
                "customer.c_nationkey",
                "supplier.s_nationkey",
                "part.p_mfgr",
                "orders.o_orderstatus",
                "lineitem.l_shipmode",
                "Year(orders.o_orderdate)",
                "Floor(partsupp.ps_availqty / 2000)"),
            List.of(
                new Measured("customer", "customer.c_acctbal"),
                new Measured("orders", "orders.o_totalprice"),
                new Measured("lineitem", "lineitem.l_extendedprice * (1 - lineitem.l_discount)"),
                new Measured("lineitem", "lineitem.l_quantity * partsupp.ps_supplycost"),
                new Measured(
                    "lineitem",
                    "If(lineitem.l_tax > 0.04 and part.p_size < 9, part.p_retailprice, 1)")));
    Tpch.generate(0.01, folder);
    compare(folder, tpch, 20);
  }

  private static Edge edge(String from, String to) {
    return new Edge(tables(from).get(0), tables(to).get(0), from + " = " + to);
  }

  private static List<String> tables(String expression) {
    return Pattern.compile("([A-Za-z]+)\\.")
        .matcher(expression)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static void compare(Path folder, Data data, int cubes) throws Exception {
    List<String> tables =
        data.edges.stream().flatMap(e -> Stream.of(e.one, e.other)).distinct().toList();
    Path[] files =
        tables.stream().map(table -> folder.resolve(table + ".csv")).toArray(Path[]::new);
    try (AirGraph graph = AirGraph.load(files);
        Connection duckDb = DuckDb.inMemory()) {
      for (String table : tables) {
        DuckDb.importCsv(duckDb, table, folder.resolve(table + ".csv"), "");
      }
      for (long seed = 0; seed < cubes; seed++) {
        compare(graph, duckDb, data, seed);
      }
    }
  }

  private static void compare(AirGraph graph, Connection duckDb, Data data, long seed)
      throws SQLException {
    Random random = new Random(seed * 7919);
    List<String> shuffled = new ArrayList<>(data.dimensions);
    Collections.shuffle(shuffled, random);
    List<String> dimensions = List.copyOf(shuffled.subList(0, random.nextInt(3)));
    Measured measured = data.measured.get(random.nextInt(data.measured.size()));
    Collections.shuffle(shuffled, random);
    Selection selection = graph.all();
    StringBuilder where = new StringBuilder("true");
    for (String field :
        shuffled.stream().filter(name -> !name.contains("(")).limit(random.nextInt(3)).toList()) {
      List<Value> values = new ArrayList<>(graph.all().field(field).possibleValues());
      Collections.shuffle(values, random);
      values = values.subList(0, 1 + random.nextInt(values.size()));
      selection = selection.select(field, values);
      Stream<String> literals =
          values.stream().map(value -> "'" + value.text().replace("'", "''") + "'");
      where.append(
          literals.collect(Collectors.joining(", ", " AND " + text(field) + " IN (", ")")));
    }
    Set<String> needed =
        new HashSet<>(
            tables(dimensions + measured.argument + where.toString().replaceAll("'[^']*'", "")));
    String keys = dimensions.stream().map(d -> text(d) + ", ").collect(Collectors.joining());
    String sql =
        """
        SELECT key, %s
        FROM (SELECT DISTINCT %s.rowid, [%s''] AS key, round(%s, 6) AS x FROM %s%s WHERE %s)
        GROUP BY key
        """
            .formatted(
                FUNCTIONS.stream().map(f -> f + "x)").collect(Collectors.joining(", ")),
                measured.table,
                keys,
                measured.argument,
                measured.table,
                joins(data, measured.table, "", needed),
                where);
    Cube cube = Cube.of(selection).by(dimensions.toArray(String[]::new));
    for (String function : FUNCTIONS) {
      // Products that are equal as decimals can differ as doubles, and so count as distinct.
      boolean rounded = function.contains("DISTINCT") && measured.argument.contains("*");
      cube =
          cube.measure(
              function
                  + (rounded ? "Round(" + measured.argument + ", 0.000001)" : measured.argument)
                  + ")");
    }
    check(cube.compute(), duckDb, sql, "seed " + seed + ": " + measured + " by " + dimensions);
  }

  /** A value as airgraph shows it; a load drops the blanks around a cell. */
  private static String text(String expression) {
    return "trim(" + expression + (expression.contains("(") ? "::INTEGER" : "") + "::VARCHAR)";
  }

  /** Left joins, from a table outwards, to the tables that are needed. */
  private static String joins(Data data, String table, String parent, Set<String> needed) {
    StringBuilder joins = new StringBuilder();
    for (Edge edge : data.edges) {
      String next =
          edge.one.equals(table) ? edge.other : edge.other.equals(table) ? edge.one : parent;
      if (!next.equals(parent)) {
        String beyond = joins(data, next, table, needed);
        if (needed.contains(next) || !beyond.isEmpty()) {
          joins.append(" LEFT JOIN " + next + " ON " + edge.condition + beyond);
        }
      }
    }
    return joins.toString();
  }

  private static void check(CubeResult result, Connection duckDb, String sql, String label)
      throws SQLException {
    int width = result.dimensionCount();
    Map<List<@Nullable String>, List<Cell>> ours = new HashMap<>();
    result
        .rows()
        .forEach(
            row ->
                ours.put(
                    row.stream().limit(width).map(Cell::text).toList(),
                    row.subList(width, row.size())));
    try (Statement statement = duckDb.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        List<Object> key = Arrays.asList((Object[]) rows.getArray(1).getArray()).subList(0, width);
        assertThat(ours.containsKey(key)).as("%s has %s", label, key).isTrue();
        List<Cell> cells = Objects.requireNonNull(ours.remove(key));
        for (int index = 0; index < cells.size(); index++) {
          double expected = rows.getDouble(index + 2);
          assertThat(cells.get(index).number())
              .as("%s, %s at %s", label, FUNCTIONS.get(index), key)
              .isCloseTo(expected, within(1e-9 * (1 + Math.abs(expected))));
        }
      }
    }
    // What is left are combinations that exist without a record of the measured table.
    assertThat(ours.values())
        .as(label)
        .allMatch(cells -> cells.get(FUNCTIONS.indexOf("Count(")).number() == 0);
  }
}
