package org.airgraph.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The data sets, from the smallest to the oddest. */
enum Sample {
  EXAMPLE("example"),
  FLIGHTS("nycflights13"),
  TPCH("TPC-H"),
  WIDE("wide"),
  CHAIN("chain");

  private final String title;

  Sample(String title) {
    this.title = title;
  }

  /** Its CSV files, generated on first use. */
  List<Path> files(Bench bench) throws IOException {
    Path folder =
        switch (this) {
          case EXAMPLE -> Bench.project().resolve("examples/suppliers");
          case FLIGHTS -> Bench.shared("nycflights13");
          case TPCH -> bench.tpch(bench.scale());
          case WIDE -> Survey.csv(bench);
          case CHAIN -> Chain.csv(bench);
        };
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().matches(".*\\.csv(\\.gz)?")).sorted().toList();
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
