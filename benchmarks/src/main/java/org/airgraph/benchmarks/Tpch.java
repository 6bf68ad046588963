package org.airgraph.benchmarks;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** TPC-H as CSV files, and its foreign keys. */
final class Tpch {
  static final List<String> TABLES =
      List.of("customer", "lineitem", "nation", "orders", "part", "partsupp", "region", "supplier");

  /** The foreign keys, as {@code --link} takes them. */
  static final List<String> LINKS =
      List.of(
          "orders.o_custkey=customer.c_custkey",
          "lineitem.l_orderkey=orders.o_orderkey",
          "lineitem.l_partkey=part.p_partkey",
          "lineitem.l_suppkey=supplier.s_suppkey",
          "lineitem.l_partkey+l_suppkey=partsupp.ps_partkey+ps_suppkey",
          "partsupp.ps_partkey=part.p_partkey",
          "partsupp.ps_suppkey=supplier.s_suppkey",
          "customer.c_nationkey=nation.n_nationkey",
          "supplier.s_nationkey=nation.n_nationkey",
          "nation.n_regionkey=region.r_regionkey");

  private Tpch() {}

  /** A column's type, as PostgreSQL and Trino spell it. */
  static String sqlType(String column) {
    if (column.matches(".*(key|number|quantity|size|qty|shippriority)")) {
      return "integer";
    }
    if (column.matches(".*(price|cost|acctbal|discount|tax)")) {
      return "decimal(15, 2)";
    }
    return column.endsWith("date") ? "date" : "varchar";
  }

  /** In a JVM of its own, as the generator keeps more text than some workloads have heap. */
  static void generate(double scale, Path folder) throws IOException {
    List<String> command =
        Bench.javaCommand(List.of(), Tpch.class, String.valueOf(scale), folder.toString());
    if (new ProcessBuilder(command).inheritIO().start().onExit().join().exitValue() != 0) {
      throw new IOException("Could not generate TPC-H in " + folder);
    }
  }

  /** Takes the scale and the folder. */
  public static void main(String[] arguments) throws IOException {
    for (String table : TABLES) {
      Path file = Path.of(arguments[1], table + ".csv");
      generate(TpchTable.getTable(table), Double.parseDouble(arguments[0]), file);
    }
  }

  private static <E extends TpchEntity> void generate(TpchTable<E> table, double scale, Path file)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      List<String> names = table.getColumns().stream().map(TpchColumn::getColumnName).toList();
      out.write(String.join(",", names) + "\n");
      for (E row : table.createGenerator(scale, 1, 1)) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        // The generator's own line has the standard's spelling; its cells hold no quotes.
        String[] cells = row.toLine().split("\\|", -1);
        for (int index = 0; index < names.size(); index++) {
          line.add(cells[index].contains(",") ? '"' + cells[index] + '"' : cells[index]);
        }
        out.write(line.toString());
      }
    }
  }

  static void shuffle(Path sorted, Path folder) throws IOException {
    for (String table : TABLES) {
      shuffleLines(sorted.resolve(table + ".csv"), folder.resolve(table + ".csv"));
    }
  }

  /** Deals the lines at random into piles, and shuffles one pile at a time to spare the heap. */
  private static void shuffleLines(Path sorted, Path file) throws IOException {
    int piles = 1 + (int) (Files.size(sorted) >> 26);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int pile = 0; pile < piles; pile++) {
        Random dealer = new Random(1);
        List<String> lines = new ArrayList<>();
        try (BufferedReader in = Files.newBufferedReader(sorted)) {
          String names = in.readLine();
          out.write(pile == 0 ? names + "\n" : "");
          for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (dealer.nextInt(piles) == pile) {
              lines.add(line);
            }
          }
        }
        Collections.shuffle(lines, dealer);
        for (String line : lines) {
          out.write(line + "\n");
        }
      }
    }
  }
}
