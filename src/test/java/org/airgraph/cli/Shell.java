package org.airgraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;

/** Runs commands as a user does: with Bash, in a folder. */
record Shell(Path folder) {
  /** Starts this Java, tuned for short runs. */
  static final String JAVA =
      "'"
          + Path.of(System.getProperty("java.home"), "bin", "java")
          + "' -XX:TieredStopAtLevel=1"
          + " -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED"
          + " -Dsun.misc.unsafe.memory.access=allow";

  static final String CLASS_PATH = System.getProperty("java.class.path");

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
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.start();
    process.getOutputStream().close();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError("Still running: " + command);
    }
    return new Run(process.exitValue(), Files.readString(out, UTF_8), Files.readString(err, UTF_8));
  }
}
