package org.airgraph.orient;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A class of these tests running in a JVM of its own, which ends when its input is closed. */
final class JavaProcess implements AutoCloseable {
  private final Process process;

  /** Starts the class, and returns once it has printed "ready". */
  JavaProcess(Class<?> main, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    BufferedReader output = process.inputReader();
    StringBuilder seen = new StringBuilder();
    for (String line = output.readLine(); !"ready".equals(line); line = output.readLine()) {
      assertThat(line).as("%s ended: %s", main, seen).isNotNull();
      seen.append(line).append('\n');
    }
  }

  /** For the started class: reports, and waits for the test to end. */
  static void reportReadyAndWait() throws IOException {
    System.out.println("ready");
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(0);
  }

  long pid() {
    return process.pid();
  }

  /** Kills the process, as a crash would. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
