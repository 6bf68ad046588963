package org.airgraph.orient;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import org.airgraph.model.AirGraphException;

/**
 * The pages of one file as a merge changes them. The file itself is only read: the bytes that
 * differ go to a {@link PageLog}. A page that is handed out is valid until {@link #trim}.
 */
@SuppressWarnings("ByteBufferBackingArray") // A page is a whole array.
final class PageEditor implements Closeable {
  /** Enough for the path through a tree, or for a record's page and the last one. */
  private static final int PAGES_KEPT = 4;

  private static final class Page {
    private final ByteBuffer bytes = PageFile.newPage();
    private byte[] original = {};
    private boolean exists;
    private boolean edited;
  }

  private final Path file;
  private final PageLog log;
  private final FileChannel channel;
  private final Map<Integer, Page> held = new LinkedHashMap<>(16, 0.75f, true);
  private final Queue<Page> unused = new ArrayDeque<>();

  /** For each changed page, where the log has its changes. */
  private final Map<Integer, LongList> logged = new HashMap<>();

  private long sumGrowth;

  PageEditor(Path file, PageLog log) throws IOException {
    this.file = file;
    this.log = log;
    channel = FileChannel.open(file);
  }

  /** A page that the caller leaves as it is. */
  ByteBuffer read(int index) throws IOException {
    return intact(index).bytes;
  }

  ByteBuffer edit(int index) throws IOException {
    return startEditing(intact(index));
  }

  /** A blank page after the last in use, which the file may have already. */
  ByteBuffer create(int index) throws IOException {
    ByteBuffer bytes = startEditing(load(index));
    Arrays.fill(bytes.array(), PageFile.CONTENT, PageFile.PAGE_BYTES, (byte) 0);
    return bytes;
  }

  private Page intact(int index) throws IOException {
    Page page = held.get(index);
    if (page == null) {
      page = load(index);
      if (!page.exists || !PageFile.isIntact(page.bytes)) {
        throw new AirGraphException("Page %d of %s is damaged.".formatted(index, file));
      }
    }
    return page;
  }

  private Page load(int index) throws IOException {
    Page page = unused.isEmpty() ? new Page() : unused.remove();
    page.exists = PageFile.readFully(channel, page.bytes.clear(), PageFile.offsetOf(index));
    if (!page.exists) {
      Arrays.fill(page.bytes.array(), (byte) 0);
    }
    for (long change : logged.getOrDefault(index, LongList.of())) {
      log.redo(change, page.bytes);
      page.exists = true;
    }
    page.edited = false;
    held.put(index, page);
    return page;
  }

  private static ByteBuffer startEditing(Page page) {
    if (!page.edited) {
      page.edited = true;
      if (page.original.length == 0) {
        page.original = new byte[PageFile.PAGE_BYTES];
      }
      page.bytes.get(0, page.original);
    }
    return page.bytes;
  }

  /** Lets go of all but the pages used last. */
  void trim() throws IOException {
    keep(PAGES_KEPT);
  }

  /** Hands the remaining changes to the log, and closes the file. */
  void finish() throws IOException {
    keep(0);
    if (!logged.isEmpty()) {
      log.endOf(file);
    }
    close();
  }

  private void keep(int count) throws IOException {
    Iterator<Map.Entry<Integer, Page>> oldest = held.entrySet().iterator();
    while (held.size() > count) {
      Map.Entry<Integer, Page> next = oldest.next();
      int index = next.getKey();
      Page page = next.getValue();
      oldest.remove();
      if (page.edited && !(page.exists && Arrays.equals(page.original, page.bytes.array()))) {
        PageFile.seal(page.bytes);
        long change = log.add(file, index, page.exists ? page.original : null, page.bytes.array());
        logged.computeIfAbsent(index, key -> new LongArrayList(1)).add(change);
        long former =
            page.exists ? Fingerprint.ofPage(file, index, ByteBuffer.wrap(page.original)) : 0;
        sumGrowth += Fingerprint.ofPage(file, index, ByteBuffer.wrap(page.bytes.array())) - former;
      }
      unused.add(page);
    }
  }

  /** What the logged changes add to the sum of pages in the {@link Fingerprint}. */
  long sumGrowth() {
    return Fingerprint.holdsData(file) ? sumGrowth : 0;
  }

  @Override
  public void close() throws IOException {
    held.clear();
    unused.clear();
    logged.clear();
    channel.close();
  }
}
