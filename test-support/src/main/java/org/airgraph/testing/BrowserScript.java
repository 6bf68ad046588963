package org.airgraph.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a Node.js script that drives Chromium, which it gets from {@code require('browser')}. */
public final class BrowserScript {
  private BrowserScript() {}

  /**
   * Starts a script of the checkout, with its errors in its output. The test is skipped without
   * Chromium or npm, except in CI.
   */
  public static Process start(String script, Map<String, String> environment)
      throws IOException, InterruptedException {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    TestFiles.require(chromium.isPresent(), "chromium is not installed");
    Path playwright = NpmPackage.install("playwright-core@1.64.1");
    Path launcher = TestFiles.project("test-support/src/main/js").toAbsolutePath();
    ProcessBuilder node = new ProcessBuilder("node", TestFiles.project(script).toString());
    node.environment().putAll(environment);
    node.environment().put("CHROMIUM", chromium.orElseThrow().toString());
    node.environment().put("NODE_PATH", playwright + File.pathSeparator + launcher);
    return node.redirectErrorStream(true).start();
  }
}
