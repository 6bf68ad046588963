package org.airgraph.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A coordinator and two workers on loopback, with generated TPC-H and tables in memory. */
public final class TrinoCluster implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(5);

  private final List<Process> nodes = new ArrayList<>();
  private final int port = freePort();

  /** Starts the nodes of the Trino in {@code home}, with their files in {@code folder}. */
  public TrinoCluster(Path home, Path folder) throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Path plugins = Files.createDirectories(folder.resolve("plugin"));
    for (String plugin : List.of("tpch", "memory")) {
      Files.createSymbolicLink(plugins.resolve(plugin), home.resolve("plugin").resolve(plugin));
    }
    for (String node : List.of("coordinator", "worker-1", "worker-2")) {
      nodes.add(start(home, folder.resolve(node), node, plugins));
    }
    long end = System.nanoTime() + START_LIMIT.toNanos();
    while (!isReady()) {
      if (System.nanoTime() > end || !nodes.stream().allMatch(Process::isAlive)) {
        close();
        throw new IOException(
            "Trino did not start:\n" + Files.readString(folder.resolve("coordinator/log")));
      }
      Thread.sleep(2000);
    }
  }

  private Process start(Path home, Path folder, String node, Path plugins) throws IOException {
    Path catalogs = Files.createDirectories(folder.resolve("etc/catalog"));
    Files.writeString(catalogs.resolve("tpch.properties"), "connector.name=tpch");
    Files.writeString(catalogs.resolve("memory.properties"), "connector.name=memory");
    boolean coordinator = nodes.isEmpty();
    Files.writeString(
        folder.resolve("etc/config.properties"),
        """
        node.id=%s
        node.environment=test
        node.bind-ip=127.0.0.1
        node.internal-address=127.0.0.1
        coordinator=%s
        http-server.http.port=%s
        discovery.uri=http://127.0.0.1:%s
        plugin.dir=%s
        query.remote-task.max-error-duration=10s
        query.max-stage-count=1000
        %s
        """
            .formatted(
                node,
                coordinator,
                coordinator ? port : freePort(),
                port,
                plugins,
                coordinator ? "node-scheduler.include-coordinator=false" : ""));
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx2g",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=256m",
            "-Djdk.attach.allowAttachSelf=true",
            "-Dconfig=etc/config.properties",
            "-cp",
            home.resolve("lib") + "/*",
            "io.trino.server.TrinoServer")
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private boolean isReady() {
    try {
      return column("SELECT node_id FROM system.runtime.nodes WHERE state = 'active'").size()
          == nodes.size();
    } catch (SQLException stillStarting) {
      return false;
    }
  }

  public String url(String catalogAndSchema) {
    return "jdbc:trino://127.0.0.1:" + port + "/" + catalogAndSchema + "?user=tester";
  }

  /** The first column of a query. */
  public List<String> column(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url("tpch/tiny"));
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> cells = new ArrayList<>();
      while (rows.next()) {
        cells.add(rows.getString(1));
      }
      return cells;
    }
  }

  public void killAWorker() {
    nodes.get(nodes.size() - 1).destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    nodes.forEach(node -> node.destroyForcibly().onExit().join());
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }
}
