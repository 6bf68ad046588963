package org.airgraph.benchmarks;

import java.sql.Connection;
import org.airgraph.AirGraph;

/** Clicks on TPC-H as it is generated, with its keys in order. */
class ClickWorkload extends TpchRace {
  @Override
  void race(Bench bench, AirGraph graph, Connection duckDb, String dataSet) throws Exception {
    new ClickRace(graph.all(), TpchClicks.on(graph.schema())).against(duckDb, bench, dataSet);
  }
}
