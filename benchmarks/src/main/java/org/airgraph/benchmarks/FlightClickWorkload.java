package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.airgraph.AirGraph;

/** Clicks on nycflights13. */
final class FlightClickWorkload implements Workload {
  @Override
  public String heap() {
    return QUERY_HEAP;
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path folder = Bench.shared("nycflights13");
    List<String> files =
        List.of("airlines.csv", "airports.csv", "flights.csv.gz", "planes.csv", "weather.csv");
    try (AirGraph graph =
            AirGraph.open(bench.index(files.stream().map(folder::resolve).toArray(Path[]::new)));
        Connection duckDb = DuckDb.inMemory()) {
      for (String file : files) {
        String table = file.substring(0, file.indexOf('.'));
        DuckDb.importCsv(duckDb, table, folder.resolve(file), ", nullstr = 'NA', sample_size = -1");
      }
      new ClickRace(graph.all(), FlightClicks.clicks()).against(duckDb, bench, "nycflights13");
    }
  }
}
