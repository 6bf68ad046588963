package org.airgraph.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Generates the TPC-H files that the other workloads read, and reports their size. */
final class DataWorkload implements Workload {
  @Override
  public void run(Bench bench) throws IOException {
    double scale = bench.scale();
    for (Path folder :
        List.of(bench.tpch(scale / 10), bench.tpch(scale), bench.shuffledTpch(scale))) {
      bench.report(folder.getFileName() + " as CSV", Bench.bytes(folder) / 1_000_000 + " MB", "");
    }
  }
}
