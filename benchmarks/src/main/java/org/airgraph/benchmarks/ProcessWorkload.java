package org.airgraph.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;

/**
 * A whole process that opens stored TPC-H, makes one selection and prints what is left.
 *
 * <p>airgraph runs through its launcher, and prints the states of all fields as well. The peer only
 * counts the rows left in five tables, and has a class-data archive too. It is timed twice: with
 * its driver as published, which unpacks its native library at every start, and with that unpacked
 * beforehand.
 */
final class ProcessWorkload implements Workload {
  private static final List<String> TABLES =
      List.of("customer", "orders", "lineitem", "part", "supplier");

  private static final String COUNTS =
      """
      WITH c AS MATERIALIZED (SELECT c_custkey FROM customer WHERE %s = '%s'),
      o AS MATERIALIZED (SELECT o_orderkey FROM orders SEMI JOIN c ON o_custkey = c_custkey)
      SELECT (SELECT count(*) FROM c), (SELECT count(*) FROM o),
        count(*), count(DISTINCT l_partkey), count(DISTINCT l_suppkey)
      FROM lineitem SEMI JOIN o ON l_orderkey = o_orderkey
      """;

  @Override
  public void run(Bench bench) throws Exception {
    Path csv = bench.tpch(bench.scale());
    Path database = bench.scratch("tpch.air");
    List<String> load =
        new ArrayList<>(airgraph("load", csv, "--db", database, "--no-graph", "-q"));
    Tpch.LINKS.forEach(link -> load.add("--link=" + link));
    output(load);
    Path file = bench.scratch("tpch.duckdb");
    try (Connection connection = DuckDb.onFile(file)) {
      DuckDb.importTpch(connection, csv);
    }
    List<String> published = peer(bench.scratch("published"), file, false);
    List<String> unpacked = peer(bench.scratch("unpacked"), file, true);
    Race race = new Race(bench, database, published, unpacked);
    race.run("one customer", "c_custkey", List.of("1", "302", "604", "905", "1207"));
    race.run(
        "one market segment",
        "c_mktsegment",
        List.of("AUTOMOBILE", "BUILDING", "FURNITURE", "HOUSEHOLD", "MACHINERY"));
  }

  private record Race(Bench bench, Path database, List<String> published, List<String> unpacked) {
    void run(String name, String field, List<String> values) throws Exception {
      double[][] millis = new double[3][values.size()];
      for (int round = 0; round < values.size(); round++) {
        String value = values.get(round);
        String sql = COUNTS.formatted(field, value);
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
        JsonNode tables = new ObjectMapper().readTree(printed.get(0)).get("tables");
        List<String> ours =
            TABLES.stream().map(t -> tables.get(t).get("possible").asText()).toList();
        Bench.requireEqual(value, ours, printed.get(1).lines().toList());
        Bench.requireEqual(value, ours, printed.get(2).lines().toList());
      }
      double ours = Bench.median(millis[0]);
      bench.compare(name, ours, "DuckDB", Bench.median(millis[1]), "1×");
      bench.compare(name, ours, "DuckDB, unpacked", Bench.median(millis[2]), "1×");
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
    output(Stream.concat(command.stream(), Stream.of("SELECT count(*) FROM nation")).toList());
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
