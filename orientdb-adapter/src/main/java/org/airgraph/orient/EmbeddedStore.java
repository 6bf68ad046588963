package org.airgraph.orient;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.airgraph.model.Dataset;
import org.airgraph.model.Progress;

/** A graph in a folder, which holds OrientDB's database folder and the file that locks it. */
final class EmbeddedStore extends GraphStore {
  /** The name of the OrientDB database, and so of its folder. */
  static final String DATABASE = "airgraph";

  private final Path folder;

  EmbeddedStore(Path folder) {
    super(SharedConnection.of(folder, () -> EmbeddedConnection.open(folder)));
    this.folder = folder;
  }

  @Override
  public boolean exists() {
    return Files.isDirectory(folder.resolve(DATABASE));
  }

  @Override
  public boolean isInUse() {
    return shared.isBusy(() -> FolderLock.isHeld(folder));
  }

  @Override
  public Studio startStudio() {
    return Studio.start(shared, folder);
  }

  @Override
  public void write(Dataset data, GraphStamp stamp, Progress progress) {
    try {
      new BulkWriter(folder, data, progress).write(stamp);
    } catch (IOException | RuntimeException failure) {
      throw OrientRuntime.explain("Cannot write the graph in " + folder, failure);
    }
  }

  @Override
  public String fingerprint() {
    return new Fingerprint(folder.resolve(DATABASE)).take();
  }

  @Override
  public boolean isUnchangedSince(String fingerprint) {
    return new Fingerprint(folder.resolve(DATABASE)).matches(fingerprint);
  }
}
