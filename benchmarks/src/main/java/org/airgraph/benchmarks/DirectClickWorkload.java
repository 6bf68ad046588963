package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import org.airgraph.loader.jdbc.JdbcSource;

/** Clicks by direct query, against hand-written SQL on the same DuckDB file. */
final class DirectClickWorkload implements Workload {
  @Override
  public String heap() {
    return "128m";
  }

  @Override
  public void run(Bench bench) throws Exception {
    String url = onFile(bench, bench.scale());
    try (JdbcSource peer = JdbcSource.open(url)) {
      DirectRace.run(bench, url, peer.connection(), DirectRace.Pace.USUAL);
    }
  }

  /** The URL of a new DuckDB file with TPC-H in it. */
  static String onFile(Bench bench, double scale) throws Exception {
    Path file = bench.scratch("tpch-" + scale + ".duckdb");
    try (Connection writer = DuckDb.onFile(file)) {
      DuckDb.importTpch(writer, bench.tpch(scale));
    }
    return "jdbc:duckdb:" + file;
  }
}
