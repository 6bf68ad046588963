package org.airgraph.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** The same cubes with every table's rows in random order. */
final class ShuffledCubeWorkload extends CubeWorkload {
  @Override
  Path data(Bench bench) throws IOException {
    return bench.shuffledTpch(bench.scale());
  }
}
