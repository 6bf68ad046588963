package org.airgraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs commands as a user does: with Bash, in a folder. */
record Shell(Path folder, Map<String, String> variables) {
  /** Starts this Java, tuned for short runs. */
  static final String JAVA =
      "'"
          + Path.of(System.getProperty("java.home"), "bin", "java")
          + "' -XX:TieredStopAtLevel=1"
          + " -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED"
          + " -Dsun.misc.unsafe.memory.access=allow";

  static final String CLASS_PATH = System.getProperty("java.class.path");

  /** A command that serves until it is closed, and what it printed before it was ready. */
  record Server(Process process, String printed) implements AutoCloseable {
    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }

  Shell(Path folder) {
    this(folder, new HashMap<>(Map.of("LC_ALL", "C.UTF-8")));
  }

  /** Writes an executable shell script. */
  void install(String name, String script) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  Run run(String command) throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder.getParent(), "out", "");
    Path err = Files.createTempFile(folder.getParent(), "err", "");
    Process process =
        bash(command).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError("Still running: " + command);
    }
    return new Run(process.exitValue(), Files.readString(out, UTF_8), Files.readString(err, UTF_8));
  }

  Server serve(String command) throws IOException {
    Process process = bash("exec " + command).redirectErrorStream(true).start();
    BufferedReader lines = process.inputReader(UTF_8);
    StringBuilder printed = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      printed.append(line).append('\n');
      if (line.contains("Ctrl-C")) {
        return new Server(process, printed.toString());
      }
    }
    throw new AssertionError(command + " ended with:\n" + printed);
  }

  private ProcessBuilder bash(String command) {
    ProcessBuilder bash = new ProcessBuilder("bash", "-o", "pipefail", "-c", command);
    bash.environment().putAll(variables);
    return bash.directory(folder.toFile());
  }
}
