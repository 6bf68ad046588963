package org.airgraph.benchmarks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** What a workload is given: its data, room for files, a clock, and the table of results. */
final class Bench {
  /** Work to be timed. */
  interface Work {
    void run() throws Exception;
  }

  /** Writes a data set's files. */
  interface Generator {
    void writeInto(Path folder) throws IOException;
  }

  private final Path data;
  private final Path scratch;
  private final double scale;

  Bench(Path data, Path scratch, double scale) {
    this.data = data;
    this.scratch = scratch;
    this.scale = scale;
  }

  /** The TPC-H scale asked for, 1 by default. Work on the graph uses a tenth of it. */
  double scale() {
    return scale;
  }

  /** A folder of TPC-H tables as CSV, generated on first use. */
  Path tpch(double tpchScale) throws IOException {
    return generated("tpch", tpchScale, "", folder -> Tpch.generate(tpchScale, folder));
  }

  /** The same rows in random order. */
  Path shuffledTpch(double tpchScale) throws IOException {
    return generated(
        "tpch", tpchScale, "-shuffled", folder -> Tpch.shuffle(tpch(tpchScale), folder));
  }

  /** A folder of generated files at the scale asked for, kept between runs. */
  Path generated(String name, Generator generator) throws IOException {
    return generated(name, scale, "", generator);
  }

  private Path generated(String name, double size, String variant, Generator generator)
      throws IOException {
    String number = BigDecimal.valueOf(size).stripTrailingZeros().toPlainString();
    Path folder = data.resolve(name + "-" + number + variant);
    if (!Files.isDirectory(folder)) {
      Path partial = Files.createTempDirectory(scratch, "partial");
      generator.writeInto(partial);
      Files.move(partial, folder);
    }
    return folder;
  }

  /** The checkout. */
  static Path project() {
    return Path.of(System.getProperty("airgraph.root", ".")).toAbsolutePath().normalize();
  }

  /** A data set under {@code ../shared/data}. */
  static Path shared(String name) {
    return project().resolveSibling("shared/data").resolve(name);
  }

  /** A path where nothing is yet; whatever is put there is removed after the run. */
  Path scratch(String name) throws IOException {
    Path path = scratch.resolve(name);
    delete(path);
    return path;
  }

  /** Loads sources into a new database without a graph, by the command line. */
  Path index(Path... sources) throws IOException, InterruptedException {
    Path database = scratch(sources[0].getFileName() + ".air");
    airgraph(
        Stream.concat(Stream.of("load", "--no-graph", "--db", database), Arrays.stream(sources))
            .toArray());
    return database;
  }

  /** Runs the launcher, and throws its results away. */
  static void airgraph(Object... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(project().resolve("airgraph").toString()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    Process process = new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).start();
    String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + ": " + errors);
    }
  }

  static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  /** The bytes of a file, or of all files in a folder. */
  static long bytes(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static double median(double... samples) {
    double[] sorted = samples.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  static double geometricMean(List<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }

  static void requireEqual(String question, Object ours, Object peers) {
    if (!Objects.equals(ours, peers)) {
      throw new AssertionError(
          "%s: airgraph answered %.600s, the peer %.600s".formatted(question, ours, peers));
    }
  }

  /** The command that runs a class of this module in a JVM of its own. */
  static List<String> javaCommand(List<String> jvmOptions, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dairgraph.root=" + project()));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Prints a time beside the peer's, and returns how many times faster airgraph was. */
  double compare(String work, double ourMillis, String peer, double peerMillis, String target) {
    double ratio = peerMillis / ourMillis;
    row(work, time(ourMillis), peer + " " + time(peerMillis), times(ratio), target);
    return ratio;
  }

  /** Prints the geometric mean and the least of some ratios. */
  void summarise(String work, List<Double> ratios, String target) {
    double least = ratios.stream().min(Comparator.naturalOrder()).orElseThrow();
    String summary = times(geometricMean(ratios)) + ", least " + times(least);
    row("**" + work + "**", "", "", "**" + summary + "**", target);
  }

  /** Prints a figure that has no peer. */
  void report(String work, String figure, String target) {
    row(work, figure, "", "", target);
  }

  static String time(double millis) {
    return millis >= 1000
        ? String.format(Locale.ROOT, "%.2f s", millis / 1000)
        : String.format(Locale.ROOT, millis >= 10 ? "%.0f ms" : "%.2f ms", millis);
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, ratio >= 20 ? "%.0f×" : "%.2f×", ratio);
  }

  static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
