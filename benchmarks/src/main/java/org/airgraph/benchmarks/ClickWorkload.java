package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import org.airgraph.AirGraph;

/** Clicks on TPC-H as it is generated, with its keys in order. */
class ClickWorkload implements Workload {
  @Override
  public String heap() {
    return QUERY_HEAP;
  }

  Path data(Bench bench) throws Exception {
    return bench.tpch(bench.scale());
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path csv = data(bench);
    try (AirGraph graph = AirGraph.open(bench.index(csv));
        Connection duckDb = DuckDb.inMemory()) {
      DuckDb.importTpch(duckDb, csv);
      new ClickRace(graph.all(), TpchClicks.on(graph.schema()))
          .against(duckDb, bench, csv.getFileName().toString());
    }
  }
}
