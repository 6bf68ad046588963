package org.airgraph;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.airgraph.model.AirGraphException;
import org.apache.commons.io.FileUtils;

/** A folder that only this user can read. It goes when it is closed, or when the process ends. */
record TemporaryFolder(Path path, Thread onExit) implements AutoCloseable {
  static TemporaryFolder create() {
    try {
      Path path = Files.createTempDirectory("airgraph-");
      Thread onExit = new Thread(() -> FileUtils.deleteQuietly(path.toFile()));
      Runtime.getRuntime().addShutdownHook(onExit);
      return new TemporaryFolder(path, onExit);
    } catch (IOException e) {
      throw new AirGraphException("Cannot make a temporary folder for the graph: " + e, e);
    }
  }

  @Override
  public void close() {
    try {
      FileUtils.deleteDirectory(path.toFile());
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IOException e) {
      throw new AirGraphException("Cannot remove the temporary folder " + path + ": " + e, e);
    } catch (IllegalStateException alreadyExiting) {
      // The hook finds nothing left to remove.
    }
  }
}
