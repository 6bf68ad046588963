package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.airgraph.AirGraph;
import org.airgraph.loader.read.Format;

/** Clicks on a data set other than TPC-H. */
abstract class SampleRace implements Workload {
  private final Sample sample;
  private final Clicks clicks;

  SampleRace(Sample sample, Clicks clicks) {
    this.sample = sample;
    this.clicks = clicks;
  }

  @Override
  public String heap() {
    return QUERY_HEAP;
  }

  @Override
  public void run(Bench bench) throws Exception {
    List<Path> files = sample.files(bench);
    String options = sample == Sample.FLIGHTS ? ", nullstr = 'NA', sample_size = -1" : "";
    try (AirGraph graph = AirGraph.open(bench.index(files.toArray(Path[]::new)));
        Connection duckDb = DuckDb.inMemory()) {
      for (Path file : files) {
        DuckDb.importCsv(duckDb, Format.stem(file), file, options);
      }
      new ClickRace(graph.all(), clicks).against(duckDb, bench, sample.toString());
    }
  }
}
