package org.airgraph.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import org.airgraph.AirGraph;

/** A workload that asks the index and DuckDB the same questions about TPC-H. */
abstract class TpchRace implements Workload {
  @Override
  public String heap() {
    return QUERY_HEAP;
  }

  /** The folder of CSV files; by default as they are generated, with their keys in order. */
  Path data(Bench bench) throws IOException {
    return bench.tpch(bench.scale());
  }

  abstract void race(Bench bench, AirGraph graph, Connection duckDb, String dataSet)
      throws Exception;

  @Override
  public void run(Bench bench) throws Exception {
    Path csv = data(bench);
    try (AirGraph graph = AirGraph.open(bench.index(csv));
        Connection duckDb = DuckDb.inMemory()) {
      DuckDb.importTpch(duckDb, csv);
      race(bench, graph, duckDb, csv.getFileName().toString());
    }
  }
}
