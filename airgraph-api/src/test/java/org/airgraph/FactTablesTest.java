package org.airgraph;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.cube.Cell;
import org.airgraph.cube.Cube;
import org.airgraph.join.Relation;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.merge.Merge;
import org.airgraph.ops.Selection;
import org.airgraph.ops.Why;
import org.airgraph.testing.NaiveJoin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fact tables whose dimensions overlap in part, loaded with default settings, against SQLite. */
class FactTablesTest {
  /** The dimensions of each fact table, a letter each. */
  private static final List<List<String>> SHAPES =
      List.of(
          List.of("abc", "ab", "ac"),
          List.of("ab", "bc", "ac"),
          List.of("abc", "abd", "ac", "ad"),
          List.of("abc", "ab", "ab"),
          List.of("ab", "abc", "bcd", "cd"));

  @TempDir Path folder;
  private final Map<String, List<String>> facts = new LinkedHashMap<>();

  @Test
  void selectionsCubesAndRelationsAgreeWithSql() throws IOException, SQLException {
    for (int seed = 0; seed < Integer.getInteger("schemas", 25); seed++) {
      Random random = new Random(seed);
      try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
          Statement sql = connection.createStatement()) {
        LoadOptions files = LoadOptions.of(star(SHAPES.get(seed % SHAPES.size()), random, sql));
        try (AirGraph graph = AirGraph.load(files, Storage.NONE)) {
          assertThat(graph.schema().roles()).allMatch(role -> role.isBase());
          for (int round = 0; round < 12; round++) {
            check(graph.all(), random, sql, "seed " + seed);
          }
        }
      }
    }
  }

  @Test
  void mergedChangesReachTheOtherFacts() throws IOException, SQLException {
    Random random = new Random(1);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement sql = connection.createStatement()) {
      LoadOptions files = LoadOptions.of(star(SHAPES.get(1), random, sql));
      Storage storage = Storage.in(folder.resolve("star.air")).withoutGraph();
      try (AirGraph graph = AirGraph.load(files, storage)) {
        Path more = Files.createTempFile(folder, "more", ".csv");
        Files.writeString(
            more,
            """
            op,f0_row,f0_tag,a_id,b_id
            insert,100,t1,a1,b2
            insert,101,t0,a2,b0
            delete,1,,,
            delete,4,,,
            update,5,t1,a0,
            """);
        sql.execute("DELETE FROM f0 WHERE f0_row IN ('1', '4')");
        sql.execute("UPDATE f0 SET f0_tag = 't1', a_id = 'a0', b_id = NULL WHERE f0_row = '5'");
        sql.execute("INSERT INTO f0 VALUES (100,'t1','a1','b2'), (101,'t0','a2','b0')");
        graph.merge(Merge.into("f0", more, "f0_row").withOperationColumn("op"));
        try (AirGraph merged = graph.refresh()) {
          for (int round = 0; round < 30; round++) {
            check(merged.all(), random, sql, "merged");
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"INFER, when, 2024-01-0", "NAMES, when, 2024-01-0", "NAMES, batch, m"})
  void aProductReachesOnlyTheStoresThatSoldIt(LoadOptions.Associate mode, String time, String start)
      throws IOException {
    Map<String, String> tables =
        Map.of(
            "sales", "T,product,store\n@1,nut,Oslo\n@2,nut,Rome\n@2,nut,Oslo\n@1,pin,Oslo",
            "stock", "T,product,level\n@1,nut,10\n@1,bolt,20\n@2,nut,30\n@1,pin,40",
            "budget", "T,store,planned\n@1,Oslo,100\n@1,Rome,200\n@2,Rome,300\n@2,Oslo,400");
    for (Map.Entry<String, String> table : tables.entrySet()) {
      String text = table.getValue().replace("T", time).replace("@", start);
      Files.writeString(folder.resolve(table.getKey() + ".csv"), text);
    }
    try (AirGraph graph = AirGraph.load(LoadOptions.of(folder).withAssociate(mode), Storage.NONE)) {
      assertThat(graph.select("product", "pin").field("store").possibleValues())
          .map(String::valueOf)
          .containsExactly("Oslo");
      assertThat(Cube.of(graph.select("level", 40)).evaluate("Sum(planned)").number())
          .isEqualTo(100);
      assertThat(Cube.of(graph.select(time, start + 1)).evaluate("Sum(level)").number())
          .isEqualTo(70);
      assertThat(Relation.of(graph.all(), "product", "store").rows().map(Object::toString))
          .contains("[pin, Oslo]")
          .doesNotContain("[pin, Rome]", "[bolt, Oslo]");
      assertThat(Why.of(graph.select("level", 40), "planned", 100).chains().get(0).stops())
          .map(stop -> stop.via().name())
          .containsSubsequence("budget", "sales", "stock");
    }
  }

  @Test
  void lookupsThatShareATenantAreTiedByTheirOwnKeys() throws IOException {
    Path shop = Files.createDirectory(folder.resolve("shop"));
    Files.writeString(shop.resolve("buyers.csv"), "tenant,buyer,name\n1,1,Ann\n1,2,Bo\n");
    Files.writeString(shop.resolve("orders.csv"), "tenant,order,buyer\n1,1,1\n1,2,2\n");
    Files.writeString(shop.resolve("lines.csv"), "tenant,order,item\n1,1,2\n1,2,1\n");
    Files.writeString(shop.resolve("items.csv"), "tenant,item,label\n1,1,nut\n1,2,bolt\n");
    LoadOptions byNames = LoadOptions.of(shop).withAssociate(LoadOptions.Associate.NAMES);
    try (AirGraph graph = AirGraph.load(byNames, Storage.NONE)) {
      assertThat(graph.select("name", "Ann").table("items").count()).isEqualTo(1);
      assertThat(Relation.of(graph.all(), "name", "label").rows().map(Object::toString))
          .containsExactly("[Ann, bolt]", "[Bo, nut]");
    }
  }

  /**
   * Writes the same tables to a folder and to SQLite. Each fact repeats a key, so none is linked.
   */
  private Path star(List<String> shape, Random random, Statement sql)
      throws IOException, SQLException {
    Path files = Files.createTempDirectory(folder, "star");
    facts.clear();
    for (String letters : shape) {
      String name = "f" + facts.size();
      List<String> dimensions = letters.chars().mapToObj(Character::toString).toList();
      facts.put(name, dimensions);
      List<String> lines = new ArrayList<>();
      String keys = "";
      for (int row = 1; row < 9; row++) {
        if (row != 2) {
          boolean blanks = row > 2;
          keys =
              dimensions.stream()
                  .map(d -> blanks && random.nextInt(9) == 0 ? "" : d + random.nextInt(3))
                  .collect(joining(","));
        }
        lines.add(row + ",t" + (row < 3 ? row - 1 : random.nextInt(2)) + "," + keys);
      }
      String header = dimensions.stream().map(d -> d + "_id").collect(joining(","));
      write(files, sql, name, "%1$s_row,%1$s_tag,%2$s".formatted(name, header), lines);
    }
    for (String name : dimensions()) {
      List<String> lines = IntStream.range(0, 3).mapToObj(n -> name + n + ",t" + n % 2).toList();
      write(files, sql, name, "%1$s_id,%1$s_tag".formatted(name), lines);
    }
    return files;
  }

  private Set<String> dimensions() {
    return facts.values().stream()
        .flatMap(List::stream)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static void write(
      Path files, Statement sql, String name, String header, List<String> rows)
      throws IOException, SQLException {
    Files.writeString(files.resolve(name + ".csv"), header + "\n" + String.join("\n", rows));
    sql.execute("CREATE TABLE %s (%s)".formatted(name, header));
    for (String row : rows) {
      String cells = ("'" + row.replace(",", "','") + "'").replace("''", "NULL");
      sql.execute("INSERT INTO %s VALUES (%s)".formatted(name, cells));
    }
  }

  private void check(Selection all, Random random, Statement sql, String label)
      throws SQLException {
    List<String> tables = new ArrayList<>(facts.keySet());
    Collections.shuffle(tables, random);
    String fact = tables.get(0);
    String second = tables.get(1);
    tables.addAll(dimensions());
    Collections.shuffle(tables, random);
    List<String> picked = List.copyOf(tables.subList(0, random.nextInt(4)));
    Selection selection = all;
    for (String table : picked) {
      selection = selection.select(table + "_tag", "t1");
    }
    Collections.shuffle(tables, random);
    String by = tables.get(0) + "_tag";
    String context = "%s: %s, %s and %s by %s".formatted(label, picked, fact, second, by);

    String row = fact + "_row";
    assertThat(selection.field(row).possibleValues().stream().map(String::valueOf))
        .as(context)
        .containsExactlyInAnyOrderElementsOf(query(sql, associated(picked, row)));
    String pairs = associated(picked, by, row);
    assertThat(sums(selection, by, row))
        .as(context)
        .containsExactlyInAnyOrderElementsOf(
            query(sql, "SELECT %s, sum(%s + 0) FROM (%s) GROUP BY 1".formatted(by, row, pairs)));
    String product = row + " * " + second + "_row";
    String triples = associated(picked, by, row, second + "_row");
    assertThat(sums(selection, by, product))
        .as(context)
        .containsExactlyInAnyOrderElementsOf(
            query(sql, "SELECT %s, sum(%s) FROM (%s) GROUP BY 1".formatted(by, product, triples)));
    assertThat(
            Relation.of(selection, by, row)
                .rows()
                .filter(cells -> !cells.contains(null))
                .map(cells -> cells.stream().map(String::valueOf).collect(joining(" "))))
        .as(context)
        .containsExactlyInAnyOrderElementsOf(query(sql, pairs));
    for (String possible : query(sql, associated(picked, row))) {
      assertThat(Why.of(selection, row, possible).chains()).as(context).hasSameSizeAs(picked);
    }
  }

  private static Stream<String> sums(Selection selection, String by, String term) {
    return Cube.of(selection)
        .by(by)
        .measure("Sum(" + term + ")")
        .compute()
        .rows()
        .filter(cells -> cells.get(0).atom() >= 0 && cells.get(1).number() > 0)
        .map(cells -> cells.stream().map(Cell::text).collect(joining(" ")));
  }

  /**
   * The distinct values of some columns in any natural join of facts that has all that is named and
   * takes no shortcut.
   */
  private String associated(List<String> picked, String... columns) {
    Set<String> named = new TreeSet<>(picked);
    Stream.of(columns).forEach(column -> named.add(column.substring(0, column.indexOf('_'))));
    List<String> names = List.copyOf(facts.keySet());
    List<String> selects = new ArrayList<>();
    for (int subset = 1; subset < 1 << names.size(); subset++) {
      List<String> joined = new ArrayList<>();
      Set<String> reached = new TreeSet<>();
      for (int pass = 0; pass < names.size() * names.size(); pass++) {
        String name = names.get(pass % names.size());
        List<String> held = facts.getOrDefault(name, List.of());
        if ((subset >> names.indexOf(name) & 1) == 1
            && (joined.isEmpty() || !Collections.disjoint(reached, held))
            && reached.add(name)) {
          joined.add(name);
          reached.addAll(held);
        }
      }
      List<List<String>> parts = joined.stream().map(facts::get).toList();
      if (reached.containsAll(named)
          && !NaiveJoin.takesShortcut(List.copyOf(facts.values()), parts)) {
        named.stream().filter(dimensions()::contains).forEach(joined::add);
        selects.add(
            "SELECT DISTINCT %s FROM %s WHERE 1%s"
                .formatted(
                    String.join(", ", columns),
                    String.join(" NATURAL JOIN ", joined),
                    picked.stream().map(t -> " AND " + t + "_tag = 't1'").collect(joining())));
      }
    }
    return String.join(" UNION ", selects);
  }

  private static List<String> query(Statement sql, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = sql.executeQuery(query)) {
      while (result.next()) {
        boolean pair = result.getMetaData().getColumnCount() > 1;
        rows.add(result.getString(1) + (pair ? " " + result.getString(2) : ""));
      }
    }
    return rows;
  }
}
