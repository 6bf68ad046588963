package org.airgraph.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * OrientDB's server as a process of its own, on loopback and with default settings but for the size
 * of its cache. OrientDB must be on the class path.
 */
public final class OrientServer implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String CONFIGURATION =
      """
      <orient-server>
        <network>
          <protocols>
            <protocol name="binary"
              implementation="com.orientechnologies.orient.server.network.protocol.binary.ONetworkProtocolBinary"/>
          </protocols>
          <listeners><listener protocol="binary" ip-address="127.0.0.1" port-range="%d-%1$d"/></listeners>
        </network>
        <users><user name="root" password="%s" resources="*"/></users>
      </orient-server>
      """;

  private final Path home;
  private final int port;
  private final String password = UUID.randomUUID().toString();
  private Process process;

  /** Starts a server that keeps its databases in a folder, and returns once it is active. */
  public OrientServer(Path home) throws IOException, InterruptedException {
    this.home = Files.createDirectories(home);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(home.resolve("server.xml"), CONFIGURATION.formatted(port, password));
    process = start();
  }

  private Process start() throws IOException, InterruptedException {
    Path log = home.resolve("server.log");
    Process started =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-Dstorage.diskCache.bufferSize=1024",
                "-Dmemory.directMemory.preallocate=false",
                "-DORIENTDB_HOME=" + home,
                "-Dorientdb.config.file=" + home.resolve("server.xml"),
                "-cp",
                System.getProperty("java.class.path"),
                "com.orientechnologies.orient.server.OServerMain")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(started::destroyForcibly));
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!Files.readString(log).contains("Server is active")) {
      if (started.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
        started.destroyForcibly();
        throw new IOException("The server did not start: " + Files.readString(log));
      }
    }
    return started;
  }

  /** The server as OrientDB's client takes it. */
  public String url() {
    return "remote:127.0.0.1:" + port;
  }

  /** The password of the user root. */
  public String password() {
    return password;
  }

  /** The account, as airgraph takes it from the environment. */
  public Map<String, String> environment() {
    return Map.of("ORIENTDB_PASSWORD", password);
  }

  /** Starts the server again after {@link #close}, with its databases and port. */
  public void restart() throws IOException, InterruptedException {
    process = start();
  }

  /** Kills the server, as a crash would. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
