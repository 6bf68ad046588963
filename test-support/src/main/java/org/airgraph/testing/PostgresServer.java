package org.airgraph.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A PostgreSQL server of a test's own, on a free loopback port and in a temporary folder. It needs
 * Debian's package {@code postgresql}, and the driver on the test's class path.
 */
public final class PostgresServer implements AutoCloseable {
  private static final Path INSTALLED = Path.of("/usr/lib/postgresql");
  private static final String USER = "tester";

  private final Path programs;
  private final Path folder;
  private final int port;
  private final String password = UUID.randomUUID().toString();

  private PostgresServer(Path programs) throws IOException {
    this.programs = programs;
    folder = Files.createTempDirectory("postgres");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  /** Starts a server; the test is skipped where none is installed. */
  public static PostgresServer start() throws IOException {
    Optional<Path> programs = findPrograms();
    TestFiles.require(programs.isPresent(), "PostgreSQL is not installed in " + INSTALLED);
    PostgresServer server = new PostgresServer(programs.orElseThrow());
    server.launch();
    return server;
  }

  private static Optional<Path> findPrograms() throws IOException {
    if (!Files.isDirectory(INSTALLED)) {
      return Optional.empty();
    }
    try (Stream<Path> versions = Files.list(INSTALLED)) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .max(Comparator.naturalOrder());
    }
  }

  private void launch() throws IOException {
    Files.writeString(folder.resolve("password"), password);
    if (isRoot()) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        USER,
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    String settings = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off";
    run("pg_ctl", "-D", "data", "-l", "log", "-o", settings, "--wait", "start");
  }

  /** The URL of the database, with user and password. */
  public String url() {
    return "jdbc:postgresql://127.0.0.1:%s/postgres?user=%s&password=%s"
        .formatted(port, USER, password);
  }

  public String password() {
    return password;
  }

  /** Runs statements, separated by semicolons, and commits them. */
  public void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "-D", "data", "-m", "immediate", "--wait", "stop");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  /** PostgreSQL refuses to run as root. */
  private static boolean isRoot() {
    return "root".equals(System.getProperty("user.name"));
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            isRoot() ? List.of("/usr/sbin/runuser", "-u", "postgres", "--") : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(program + " failed: " + output);
    }
  }
}
