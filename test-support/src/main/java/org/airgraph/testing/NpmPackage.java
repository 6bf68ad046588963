package org.airgraph.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Installs npm packages for a test, below the checkout's {@code target} folder. */
public final class NpmPackage {
  private NpmPackage() {}

  /**
   * Installs packages unless that was done before; the test is skipped without npm, except in CI.
   *
   * @param packages each as {@code name@version}
   * @return their {@code node_modules} folder, for {@code NODE_PATH}
   */
  public static synchronized Path install(String... packages)
      throws IOException, InterruptedException {
    Path folder =
        TestFiles.project("target/npm")
            .resolve(String.join("+", packages).replace('/', '_'))
            .toAbsolutePath();
    Path done = folder.resolve("installed");
    if (!Files.exists(done)) {
      Path log = Files.createDirectories(folder).resolve("npm.log");
      List<String> command =
          new ArrayList<>(
              List.of(
                  "npm",
                  "install",
                  "--prefix",
                  folder.toString(),
                  "--no-package-lock",
                  "--no-audit",
                  "--no-fund",
                  "--ignore-scripts"));
      command.addAll(List.of(packages));
      TestFiles.require(run(command, log), "npm is absent, or could not install: see " + log);
      Files.createFile(done);
    }
    return folder.resolve("node_modules");
  }

  private static boolean run(List<String> command, Path log) throws InterruptedException {
    try {
      return new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start()
              .waitFor()
          == 0;
    } catch (IOException absent) {
      return false;
    }
  }
}
