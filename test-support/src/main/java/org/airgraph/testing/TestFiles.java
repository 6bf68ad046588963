package org.airgraph.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find the checkout and the outside data beside it. */
public final class TestFiles {
  private TestFiles() {}

  /** A path in the checkout. */
  public static Path project(String relative) {
    return Path.of(System.getProperty("airgraph.root", "..")).resolve(relative).normalize();
  }

  /** A path under {@code ../shared}; the test is skipped without it, except in CI. */
  public static Path shared(String relative) {
    Path path = project("../shared").resolve(relative);
    require(Files.exists(path), path + " is absent");
    return path;
  }

  /** Skips the test when something outside the checkout is lacking; in CI, fails it. */
  public static void require(boolean present, String whatIsLacking) {
    if (present) {
      return;
    }
    if ("true".equals(System.getenv("CI"))) {
      throw new AssertionError(whatIsLacking);
    }
    abort(whatIsLacking);
  }
}
