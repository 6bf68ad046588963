package org.airgraph.benchmarks;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code ./benchmark [--scale N] [--data DIR] [WORKLOAD...]}. The workload {@code click} is the
 * class {@code ClickWorkload}. Each runs in a JVM of its own, so that no workload warms or fills
 * the heap for the next.
 */
public final class Benchmarks {
  private static final String SUFFIX = "Workload";

  private static final String FORKED = "airgraph.forked";

  /** The memory settings that {@code ./airgraph} runs with; huge pages exist only on Linux. */
  private static final List<String> LAUNCHER_OPTIONS =
      List.of(
          "-XX:+UseParallelGC",
          "-XX:InitialRAMPercentage=40",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseTransparentHugePages");

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    String scale = "1";
    Path data = Bench.project().resolve("benchmarks/target/data");
    List<String> names = new ArrayList<>();
    for (int index = 0; index < arguments.length; index++) {
      switch (arguments[index]) {
        case "--scale" -> scale = arguments[++index];
        case "--data" -> data = Path.of(arguments[++index]);
        default -> names.add(arguments[index]);
      }
    }
    if (Boolean.getBoolean(FORKED)) {
      run(names.get(0), data, Double.parseDouble(scale));
      return;
    }
    boolean failed = false;
    for (String name : names.isEmpty() ? workloads() : names) {
      List<String> options =
          new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
      options.addAll(0, LAUNCHER_OPTIONS);
      options.addAll(0, List.of("-Xmx" + workload(name).heap(), "-D" + FORKED + "=true"));
      List<String> command =
          Bench.javaCommand(
              options, Benchmarks.class, "--scale", scale, "--data", data.toString(), name);
      failed |= new ProcessBuilder(command).inheritIO().start().waitFor() != 0;
    }
    System.exit(failed ? 1 : 0);
  }

  private static Workload workload(String name) throws Exception {
    List<String> known = workloads();
    String match =
        known.stream()
            .filter(name.replace("-", "")::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("The workloads are " + known));
    return Class.forName(Benchmarks.class.getPackageName() + "." + match + SUFFIX)
        .asSubclass(Workload.class)
        .getDeclaredConstructor()
        .newInstance();
  }

  private static void run(String name, Path data, double scale) throws Exception {
    Path scratch = Files.createTempDirectory(Files.createDirectories(data), "scratch");
    try {
      Workload workload = workload(name);
      Bench bench = new Bench(data, scratch, scale);
      List<String> columns = workload.columns(bench);
      System.out.println();
      Bench.row(name, String.join(" | ", columns));
      Bench.row(Collections.nCopies(1 + columns.size(), "---").toArray(String[]::new));
      workload.run(bench);
    } finally {
      Bench.delete(scratch);
    }
  }

  private static List<String> workloads() throws Exception {
    Path classes = Path.of(Benchmarks.class.getResource("Benchmarks.class").toURI()).getParent();
    try (Stream<Path> files = Files.list(classes)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.matches("\\w+" + SUFFIX + "\\.class"))
          .map(file -> file.substring(0, file.lastIndexOf(SUFFIX)))
          .sorted()
          .toList();
    }
  }
}
