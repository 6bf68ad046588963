package org.airgraph.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;

/**
 * A whole process that opens stored TPC-H, makes one selection and prints what is left.
 *
 * <p>Both print the possible rows of six tables and the number of possible values in each of their
 * other columns. airgraph, which runs through its launcher, covers keys, all tables and all states.
 * The peer has a class-data archive too. It is timed twice: with its driver as published, which
 * unpacks its native library at every start, and with that unpacked beforehand.
 */
final class ProcessWorkload implements Workload {
  private static final List<String> TABLES =
      List.of("customer", "orders", "lineitem", "part", "supplier", "partsupp");

  /** Each table's possible rows, under its name with an underscore. */
  private static final String POSSIBLE =
      """
      WITH customer_ AS MATERIALIZED (FROM customer WHERE %s = '%s'),
      orders_ AS MATERIALIZED (FROM orders SEMI JOIN customer_ ON o_custkey = c_custkey),
      lineitem_ AS MATERIALIZED (FROM lineitem SEMI JOIN orders_ ON l_orderkey = o_orderkey),
      part_ AS (FROM part SEMI JOIN lineitem_ ON p_partkey = l_partkey),
      supplier_ AS (FROM supplier SEMI JOIN lineitem_ ON s_suppkey = l_suppkey),
      partsupp_ AS (
        FROM partsupp SEMI JOIN lineitem_ ON ps_partkey = l_partkey AND ps_suppkey = l_suppkey)
      """;

  @Override
  public void run(Bench bench) throws Exception {
    Path csv = bench.tpch(bench.scale());
    Path database = bench.scratch("tpch.air");
    List<String> load =
        new ArrayList<>(airgraph("load", csv, "--db", database, "--no-graph", "-q"));
    Tpch.LINKS.forEach(link -> load.add("--link=" + link));
    output(load);
    Map<String, List<String>> columns = new LinkedHashMap<>();
    for (String table : TABLES) {
      try (BufferedReader lines = Files.newBufferedReader(csv.resolve(table + ".csv"))) {
        columns.put(
            table,
            Stream.of(lines.readLine().split(",", -1))
                .filter(name -> !name.endsWith("key"))
                .toList());
      }
    }
    Path file = bench.scratch("tpch.duckdb");
    store(csv, columns, file);
    List<String> published = peer(bench.scratch("published"), file, false);
    List<String> unpacked = peer(bench.scratch("unpacked"), file, true);
    Race race = new Race(bench, database, columns, published, unpacked);
    race.run("one customer", "c_custkey", List.of("1", "302", "604", "905", "1207"));
    race.run(
        "one market segment",
        "c_mktsegment",
        List.of("AUTOMOBILE", "BUILDING", "FURNITURE", "HOUSEHOLD", "MACHINERY"));
  }

  /** Gives the peer the same values: airgraph drops the spaces around a cell that is not quoted. */
  private static void store(Path csv, Map<String, List<String>> columns, Path file)
      throws SQLException {
    try (Connection connection = DuckDb.onFile(file)) {
      for (Map.Entry<String, List<String>> table : columns.entrySet()) {
        List<String> trimmed =
            table.getValue().stream()
                .filter(name -> name.endsWith("_comment") || name.endsWith("_address"))
                .map("if(contains(%1$s, ','), %1$s, trim(%1$s)) AS %1$s"::formatted)
                .toList();
        String source = csv.resolve(table.getKey() + ".csv").toString().replace("'", "''");
        DuckDb.execute(
            connection,
            "CREATE TABLE %s AS SELECT * REPLACE (%s) FROM read_csv('%s')"
                .formatted(table.getKey(), String.join(", ", trimmed), source));
      }
    }
  }

  private record Race(
      Bench bench,
      Path database,
      Map<String, List<String>> columns,
      List<String> published,
      List<String> unpacked) {
    void run(String name, String field, List<String> values) throws Exception {
      double[][] millis = new double[3][values.size()];
      for (int round = 0; round < values.size(); round++) {
        String value = values.get(round);
        String sql = POSSIBLE.formatted(field, value) + counts();
        List<List<String>> commands =
            List.of(
                airgraph("select", database, "-s", field + "=" + value, "--format=json"),
                Stream.concat(published.stream(), Stream.of(sql)).toList(),
                Stream.concat(unpacked.stream(), Stream.of(sql)).toList());
        List<String> printed = new ArrayList<>();
        for (int runner = 0; runner < commands.size(); runner++) {
          List<String> command = commands.get(runner);
          millis[runner][round] = Bench.millis(() -> printed.add(output(command)));
        }
        List<String> ours = answers(new ObjectMapper().readTree(printed.get(0)));
        Bench.requireEqual(value, ours, printed.get(1).lines().toList());
        Bench.requireEqual(value, ours, printed.get(2).lines().toList());
      }
      double ours = Bench.median(millis[0]);
      bench.compare(name, ours, "DuckDB", Bench.median(millis[1]), "1×");
      bench.compare(name, ours, "DuckDB, unpacked", Bench.median(millis[2]), "1×");
    }

    private String counts() {
      StringJoiner tables = new StringJoiner(", ", "FROM ", "");
      columns.forEach(
          (table, names) -> {
            StringJoiner counts = new StringJoiner(", ").add("count(*)");
            names.forEach(name -> counts.add("count(DISTINCT " + name + ")"));
            tables.add("(SELECT " + counts + " FROM " + table + "_)");
          });
      return tables.toString();
    }

    /** What {@link #counts} asks for, in its order. */
    private List<String> answers(JsonNode result) {
      List<String> answers = new ArrayList<>();
      columns.forEach(
          (table, names) -> {
            answers.add(result.at("/tables/" + table + "/possible").asText());
            for (String name : names) {
              JsonNode field = result.get("fields").get(name);
              answers.add(
                  String.valueOf(field.get("selected").asInt() + field.get("possible").asInt()));
            }
          });
      return answers;
    }
  }

  private static List<String> airgraph(Object... arguments) {
    return Stream.concat(Stream.of(Bench.project().resolve("airgraph")), Stream.of(arguments))
        .map(Object::toString)
        .toList();
  }

  /** Installs the peer's program in a folder, and gives its command up to the query. */
  private static List<String> peer(Path folder, Path file, boolean unpack) throws Exception {
    Path driver =
        Path.of(DuckDBDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path jar = Files.copy(driver, Files.createDirectories(folder).resolve("peer.jar"));
    try (FileSystem entries = FileSystems.newFileSystem(jar);
        Stream<Path> top = Files.list(entries.getPath("/"))) {
      for (Path entry : top.toList()) {
        if (unpack && entry.toString().startsWith("/libduckdb")) {
          Files.move(entry, folder.resolve(entry.getFileName().toString()));
        }
      }
      Path program = entries.getPath(DuckDbProcess.class.getName().replace('.', '/') + ".class");
      Files.createDirectories(program.getParent());
      try (InputStream bytes = DuckDbProcess.class.getResourceAsStream("DuckDbProcess.class")) {
        Files.copy(bytes, program);
      }
    }
    Path archive = folder.resolve("peer.jsa");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:ArchiveClassesAtExit=" + archive,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-cp",
                jar.toString(),
                DuckDbProcess.class.getName(),
                file.toString()));
    output(Stream.concat(command.stream(), Stream.of("SELECT count(*) FROM supplier")).toList());
    command.set(1, "-XX:SharedArchiveFile=" + archive);
    return command;
  }

  private static String output(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("Failed: " + command);
    }
    return printed;
  }
}
