package org.airgraph.benchmarks;

import java.nio.file.Path;

/** Clicks on TPC-H with its rows in random order, as users' data comes. */
final class ShuffledClickWorkload extends ClickWorkload {
  @Override
  Path data(Bench bench) throws Exception {
    return bench.shuffledTpch(bench.scale());
  }
}
