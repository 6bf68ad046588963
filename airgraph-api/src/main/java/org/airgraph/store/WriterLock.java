package org.airgraph.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.airgraph.model.AirGraphException;

/**
 * The right to change a database. The system frees it when the holder dies. The file names the
 * holder and is emptied on release, so text in a free lock shows that a writer was cut short.
 */
final class WriterLock implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final Duration PAUSE = Duration.ofMillis(20);

  /** Closing any handle on a file drops the process's locks on it, so no second one is opened. */
  private static final Map<Path, String> HOLDERS_IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private final Path file;
  private final FileChannel channel;

  private WriterLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Waits briefly for the lock, and then names its holder. */
  static WriterLock acquire(Folder folder, String work) throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      Optional<WriterLock> lock = tryAcquire(folder, work);
      if (lock.isPresent()) {
        return lock.get();
      }
      if (System.nanoTime() - deadline > 0) {
        throw new AirGraphException(
            "%s is being written by %s. A database has one writer at a time: try again when that is done."
                .formatted(folder.path(), holder(fileOf(folder))));
      }
      try {
        Thread.sleep(PAUSE.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
    }
  }

  static Optional<WriterLock> tryAcquire(Folder folder, String work) throws IOException {
    Path file = fileOf(folder);
    String holder =
        "process %d (%s, since %s)"
            .formatted(
                ProcessHandle.current().pid(), work, Instant.now().truncatedTo(ChronoUnit.SECONDS));
    WriterLock lock;
    synchronized (HOLDERS_IN_THIS_PROCESS) {
      if (HOLDERS_IN_THIS_PROCESS.containsKey(file)) {
        return Optional.empty();
      }
      lock = new WriterLock(file, FileChannel.open(file, CREATE, WRITE));
      HOLDERS_IN_THIS_PROCESS.put(file, holder);
    }
    boolean held = false;
    try {
      // The locked byte lies past the text, which Windows would otherwise hide from those waiting.
      held = lock.channel.tryLock(Integer.MAX_VALUE, 1, false) != null;
      if (held) {
        lock.sign(holder);
      }
      return held ? Optional.of(lock) : Optional.empty();
    } finally {
      if (!held) {
        lock.close();
      }
    }
  }

  private void sign(String holder) {
    try {
      channel.truncate(channel.write(UTF_8.encode(holder), 0));
    } catch (IOException diskFull) {
      // The lock holds without a name, and its holder may be about to free the space.
    }
  }

  /** Whether a writer is at work or was cut short. It opens no file. */
  static boolean isSigned(Folder folder) {
    return folder.lock().toFile().length() > 0;
  }

  private static Path fileOf(Folder folder) throws IOException {
    return folder.path().toRealPath().resolve(folder.lock().getFileName());
  }

  private static String holder(Path file) throws IOException {
    synchronized (HOLDERS_IN_THIS_PROCESS) {
      String own = HOLDERS_IN_THIS_PROCESS.get(file);
      String holder = own != null ? own : Files.readString(file);
      return holder.isEmpty() ? "another process" : holder;
    }
  }

  /** Says that nothing is left to clean up. */
  void unsign() throws IOException {
    channel.truncate(0);
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HOLDERS_IN_THIS_PROCESS.remove(file);
    }
  }
}
