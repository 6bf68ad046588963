package org.airgraph.orient;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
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
      throw OrientRuntime.explain("write", folder, failure);
    }
  }

  @Override
  public String merge(GraphChange change, GraphStamp stamp, String fingerprint) {
    Fingerprint files = new Fingerprint(folder.resolve(DATABASE));
    FolderLock.Work<Optional<String>> merge =
        () -> {
          OptionalLong sum = files.pagesOf(fingerprint);
          if (sum.isEmpty()) {
            requireUnchanged(fingerprint);
          }
          OptionalLong growth =
              PageMerge.prepare(folder, change, stamp, folder.toFile()::getUsableSpace);
          if (growth.isEmpty()) {
            return Optional.empty();
          }
          PageLog.commit(folder);
          return Optional.of(
              sum.isPresent()
                  ? files.withPages(sum.getAsLong() + growth.getAsLong())
                  : files.take());
        };
    return onClosedFiles("write", merge)
        .or(
            () -> {
              // OrientDB recovers a database when it opens it.
              shared.readOnce(Connection::header);
              return onClosedFiles("write", merge);
            })
        .flatMap(renewed -> renewed)
        .orElseGet(() -> mergeByTransaction(change, stamp, fingerprint));
  }

  private String mergeByTransaction(GraphChange change, GraphStamp stamp, String fingerprint) {
    shared.write(
        connection -> {
          // An edit made in Studio may not have reached the files yet.
          connection.flush(connection.header());
          requireUnchanged(fingerprint);
          return GraphMerge.apply(connection, change, stamp);
        });
    return fingerprint();
  }

  /** The fingerprint that a merge returns would otherwise vouch for another tool's edit. */
  private void requireUnchanged(String fingerprint) {
    if (!isUnchangedSince(fingerprint)) {
      throw new GraphUnavailableException(
          "Nothing was merged, as another tool has just changed the graph in %s. Run 'airgraph verify'."
              .formatted(folder));
    }
  }

  private <T> Optional<T> onClosedFiles(String verb, FolderLock.Work<T> work) {
    return shared.whileClosed(
        () -> {
          try {
            return FolderLock.onClosedFiles(folder, work);
          } catch (IOException | RuntimeException failure) {
            throw OrientRuntime.explain("Cannot " + verb + " the graph in " + folder, failure);
          }
        });
  }

  @Override
  public List<String> findDamage() {
    return onClosedFiles("read", () -> PageScan.damage(folder.resolve(DATABASE))).orElse(List.of());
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
