package org.airgraph.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** Clicks on TPC-H with its rows in random order, as users' data comes. */
final class ShuffledClickWorkload extends ClickWorkload {
  @Override
  Path data(Bench bench) throws IOException {
    return bench.shuffledTpch(bench.scale());
  }
}
