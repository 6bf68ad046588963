package org.airgraph.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.airgraph.AirGraph;
import org.airgraph.explorer.Explorer;
import org.airgraph.explorer.ServerOptions;

/** A server in a JVM of its own, so that its heap can be measured apart from its clients'. */
final class ExplorerProcess implements AutoCloseable {
  private final Process process;
  private final BufferedReader lines;
  private final URI address;

  ExplorerProcess(Path database, String heap) throws IOException {
    List<String> command =
        Bench.javaCommand(
            List.of("-Xmx" + heap, "-XX:+UseParallelGC"),
            ExplorerProcess.class,
            database.toString());
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    lines = process.inputReader(StandardCharsets.UTF_8);
    address = URI.create(lines.readLine());
  }

  /** Prints the address, then for each byte of input the heap in use after a collection. */
  public static void main(String[] arguments) throws IOException {
    Path database = Path.of(arguments[0]);
    try (AirGraph graph = AirGraph.open(database);
        Explorer explorer = Explorer.start(graph, database, ServerOptions.defaults().withPort(0))) {
      System.out.println(explorer.socketAddress());
      while (System.in.read() >= 0) {
        ManagementFactory.getMemoryMXBean().gc();
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
    }
  }

  URI address() {
    return address;
  }

  long heapBytes() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    return Long.parseLong(lines.readLine());
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
