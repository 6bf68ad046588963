package org.airgraph;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.airgraph.model.AirGraphException;
import org.apache.commons.io.FileUtils;

/** A folder that only this user can read, and that is removed when it is closed. */
record TemporaryFolder(Path path) implements AutoCloseable {
  static TemporaryFolder create() {
    try {
      return new TemporaryFolder(Files.createTempDirectory("airgraph-"));
    } catch (IOException e) {
      throw new AirGraphException("Cannot make a temporary folder for the graph: " + e, e);
    }
  }

  @Override
  public void close() {
    try {
      FileUtils.deleteDirectory(path.toFile());
    } catch (IOException e) {
      throw new AirGraphException("Cannot remove the temporary folder " + path + ": " + e, e);
    }
  }
}
