package org.airgraph.orient;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.airgraph.model.AirGraphException;

/**
 * The right to open an embedded graph, with the holder's process id in the locked file. OrientDB
 * has a lock of its own, but looks at it only after it has begun to write its log.
 */
final class FolderLock implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofMillis(50);

  /** Where OrientDB's lock file says that the database is open or has crashed. */
  private static final int DIRTY_FLAG = Long.BYTES + Integer.BYTES;

  interface Work<T> {
    T run() throws IOException;
  }

  private final FileChannel channel;

  private FolderLock(FileChannel channel) {
    this.channel = channel;
  }

  /**
   * Waits briefly for the graph to be free, and otherwise names its holder. Then settles a merge
   * that was cut short.
   */
  static FolderLock acquire(Path folder) {
    FolderLock lock = acquire(folder, PATIENCE);
    try {
      PageLog.settle(folder);
      return lock;
    } catch (IOException | RuntimeException failure) {
      lock.close();
      throw OrientRuntime.explain("Cannot finish the last merge in " + folder, failure);
    }
  }

  /**
   * Runs work on the files of a database while no OrientDB tool can open it.
   *
   * @return empty, without running it, if OrientDB has not closed the database and must recover it
   */
  static <T> Optional<T> onClosedFiles(Path folder, Work<T> work) throws IOException {
    try (FolderLock unused = acquire(folder);
        FileChannel state =
            FileChannel.open(
                orientLock(folder), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer dirty = ByteBuffer.allocate(1);
      boolean closed = tryLock(state) && state.read(dirty, DIRTY_FLAG) == 1 && dirty.get(0) == 0;
      return closed ? Optional.of(work.run()) : Optional.empty();
    }
  }

  static boolean isHeld(Path folder) {
    if (!Files.exists(orientLock(folder))) {
      return false;
    }
    try {
      acquire(folder, Duration.ZERO).close();
      return false;
    } catch (GraphUnavailableException held) {
      return true;
    }
  }

  private static Path orientLock(Path folder) {
    return folder.resolve(EmbeddedStore.DATABASE).resolve("dirty.fl");
  }

  static FolderLock acquire(Path folder, Duration patience) {
    Path orientLock = orientLock(folder);
    if (!Files.exists(orientLock)) {
      throw new AirGraphException("There is no graph in " + folder + ". Run repair to write it.");
    }
    try {
      FileChannel channel =
          FileChannel.open(
              folder.resolve("holder.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      try {
        await(folder, channel, orientLock, System.nanoTime() + patience.toNanos());
        return new FolderLock(channel);
      } catch (IOException | InterruptedException | RuntimeException failure) {
        channel.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw new GraphUnavailableException(
          "Cannot lock the graph in " + folder + ": " + failure, failure);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new GraphUnavailableException("Interrupted while waiting for " + folder, interruption);
    }
  }

  private static void await(Path folder, FileChannel channel, Path orientLock, long deadline)
      throws IOException, InterruptedException {
    while (!tryLock(channel)) {
      pause(deadline, folder, holder(channel));
    }
    String process = "process " + ProcessHandle.current().pid();
    channel.truncate(0).write(StandardCharsets.UTF_8.encode(process), 0);
    try (FileChannel probe = FileChannel.open(orientLock, StandardOpenOption.WRITE)) {
      while (!tryLock(probe)) {
        pause(deadline, folder, "another OrientDB tool");
      }
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private static String holder(FileChannel channel) throws IOException {
    ByteBuffer text = ByteBuffer.allocate(64);
    channel.read(text, 0);
    return "airgraph, " + StandardCharsets.UTF_8.decode(text.flip());
  }

  private static void pause(long deadline, Path folder, String holder) throws InterruptedException {
    if (System.nanoTime() - deadline > 0) {
      throw new GraphUnavailableException(
          "The graph in %s is held by %s, and OrientDB admits one process. Try again when that is done."
              .formatted(folder, holder));
    }
    Thread.sleep(PAUSE.toMillis());
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
