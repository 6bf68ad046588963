package org.airgraph.orient;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.airgraph.index.DurableFiles;
import org.jspecify.annotations.Nullable;

/**
 * Changes to the pages of a closed database, which take effect together or not at all. Safe for
 * threads.
 *
 * <p>The log is synced before any page is touched. The commit is one byte: the first of OrientDB's
 * {@code data.iv} is inverted, after which OrientDB refuses the database. The changes are written
 * and synced, and the byte is put back. So no tool sees or edits half a merge, and after a crash
 * that byte says whether to write the changes again or to drop them.
 *
 * <p>The log is that byte as it was, and then changes. A change has its length, a file's name, a
 * page, and runs of an offset, a length and bytes. One without runs is the last of its file.
 */
final class PageLog implements Closeable {
  private static final String NAME = "merge.log";
  private static final String GATE = "data.iv";

  /** Pages are compared in pieces of this size. */
  private static final int PIECE_BYTES = 512;

  /** The log starts to be synced whenever it has grown by this much, so that little is left. */
  private static final int SYNC_BITS = 22;

  private static final long SPARE_BYTES = 4L << 20;
  private static final int LONGEST_CHANGE = 2 * PageFile.PAGE_BYTES;

  private interface Runs {
    void accept(int offset, ByteBuffer bytes) throws IOException;
  }

  /** A change as it was read back, with the buffer at its runs. */
  private record Change(String file, int page, ByteBuffer runs) {
    static Change read(FileChannel log, long position, ByteBuffer buffer) throws IOException {
      if (!PageFile.readFully(log, buffer.clear().limit(Integer.BYTES), position)
          || !PageFile.readFully(log, buffer.limit(buffer.getInt(0)), position)) {
        throw new EOFException(NAME + " is cut short");
      }
      byte[] name = new byte[buffer.position(Integer.BYTES).getShort()];
      buffer.get(name);
      return new Change(new String(name, UTF_8), buffer.getInt(), buffer);
    }

    void forEachRun(Runs target) throws IOException {
      while (runs.hasRemaining()) {
        int offset = runs.getInt();
        int length = runs.getInt();
        target.accept(offset, runs.slice(runs.position(), length));
        runs.position(runs.position() + length);
      }
    }
  }

  private final Path folder;
  private final FileChannel channel;
  private final Flusher flusher = new Flusher();

  // Guarded by this.
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(LONGEST_CHANGE);
  private long size;

  /** Starts a log in a graph's folder, whose {@link FolderLock} the caller holds. */
  PageLog(Path folder) throws IOException {
    this.folder = folder;
    buffer.put(Files.readAllBytes(gate(folder))[0]);
    channel = FileChannel.open(draft(folder), CREATE, TRUNCATE_EXISTING, READ, WRITE);
    append();
  }

  /**
   * Notes how a page has changed, and returns a position for {@link #redo}.
   *
   * @param before null for a page past the file's end
   */
  synchronized long add(Path file, int page, byte @Nullable [] before, byte[] after)
      throws IOException {
    start(file, page);
    for (int from = 0, to; from < after.length; from = to) {
      to = after.length;
      if (before != null) {
        int same = Arrays.mismatch(before, from, to, after, from, to);
        if (same < 0) {
          break;
        }
        from += same;
        to = endOfRun(before, after, from);
      }
      buffer.putInt(from).putInt(to - from).put(after, from, to - from);
    }
    buffer.putInt(0, buffer.position());
    return append();
  }

  private static int endOfRun(byte[] before, byte[] after, int from) {
    int to = from - from % PIECE_BYTES + PIECE_BYTES;
    while (to < after.length
        && !Arrays.equals(before, to, to + PIECE_BYTES, after, to, to + PIECE_BYTES)) {
      to += PIECE_BYTES;
    }
    return to;
  }

  /** Notes that a file has no more changes, so that it can be synced while others are written. */
  synchronized void endOf(Path file) throws IOException {
    start(file, 0);
    buffer.putInt(0, buffer.position());
    append();
  }

  private void start(Path file, int page) {
    byte[] name = file.getFileName().toString().getBytes(UTF_8);
    buffer.clear().putInt(0).putShort((short) name.length).put(name).putInt(page);
  }

  private long append() throws IOException {
    long position = size;
    PageFile.writeFully(channel, buffer.flip(), position);
    size += buffer.limit();
    if (size >>> SYNC_BITS != position >>> SYNC_BITS) {
      flusher.start(draft(folder));
    }
    return position;
  }

  /** Applies a change to its page in memory. */
  synchronized void redo(long position, ByteBuffer page) throws IOException {
    Change.read(channel, position, buffer)
        .forEachRun((offset, bytes) -> page.put(offset, bytes, 0, bytes.remaining()));
  }

  /** Makes the log durable. The database is still as it was. */
  void prepare(LongSupplier freeBytes) throws IOException {
    channel.force(false);
    flusher.await();
    channel.close();
    requireRoom(freeBytes.getAsLong());
    DurableFiles.move(draft(folder), folder.resolve(NAME));
  }

  /** The files grow by less than the log holds. Refusing now spares the user a whole new graph. */
  private void requireRoom(long free) throws IOException {
    long needed = size + SPARE_BYTES;
    if (free < needed) {
      throw new IOException(
          "it needs %d MB more than the disk has free.".formatted(1 + ((needed - free) >> 20)));
    }
  }

  /** Makes the changes of a prepared log, durably. */
  static void commit(Path folder) throws IOException {
    finish(folder, true);
  }

  /** Finishes a log that a crash has left committed, and removes any other. */
  static void settle(Path folder) throws IOException {
    Files.deleteIfExists(draft(folder));
    if (Files.exists(folder.resolve(NAME))) {
      finish(folder, false);
    }
  }

  private static void finish(Path folder, boolean commit) throws IOException {
    try (FileChannel log = FileChannel.open(folder.resolve(NAME))) {
      ByteBuffer first = ByteBuffer.allocate(1);
      log.read(first);
      byte open = first.get(0);
      byte shut = (byte) ~open;
      if (commit || Files.readAllBytes(gate(folder))[0] == shut) {
        setGate(folder, shut);
        replay(log, folder.resolve(EmbeddedStore.DATABASE));
        setGate(folder, open);
      }
    }
    Files.delete(folder.resolve(NAME));
  }

  private static void replay(FileChannel log, Path database) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocateDirect(LONGEST_CHANGE);
    Map<String, FileChannel> files = new HashMap<>();
    try (Flusher flusher = new Flusher()) {
      for (long position = log.position(), end = log.size(); position < end; ) {
        Change change = Change.read(log, position, buffer);
        position += buffer.limit();
        FileChannel file = files.get(change.file);
        if (file == null) {
          file = FileChannel.open(database.resolve(Path.of(change.file).getFileName()), WRITE);
          files.put(change.file, file);
        }
        if (change.runs.hasRemaining()) {
          write(change, file);
        } else {
          files.remove(change.file);
          file.close();
          flusher.start(database.resolve(change.file));
        }
      }
      flusher.await();
      if (!files.isEmpty()) {
        throw new EOFException(NAME + " is cut short");
      }
    } finally {
      for (FileChannel file : files.values()) {
        file.close();
      }
    }
  }

  private static void write(Change change, FileChannel file) throws IOException {
    long page = PageFile.offsetOf(change.page);
    change.forEachRun((offset, bytes) -> PageFile.writeFully(file, bytes, page + offset));
  }

  private static void setGate(Path folder, byte value) throws IOException {
    try (FileChannel gate = FileChannel.open(gate(folder), WRITE)) {
      gate.write(ByteBuffer.wrap(new byte[] {value}));
      gate.force(false);
    }
  }

  private static Path gate(Path folder) {
    return folder.resolve(EmbeddedStore.DATABASE).resolve(GATE);
  }

  private static Path draft(Path folder) {
    return folder.resolve(NAME + DurableFiles.DRAFT_SUFFIX);
  }

  /** Drops the log unless it is prepared. */
  @Override
  public void close() throws IOException {
    flusher.close();
    channel.close();
    Files.deleteIfExists(draft(folder));
  }
}
