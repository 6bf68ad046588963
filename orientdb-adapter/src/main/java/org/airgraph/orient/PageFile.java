package org.airgraph.orient;

import com.orientechnologies.orient.core.storage.cache.local.OWOWCache;
import com.orientechnologies.orient.core.storage.fs.OFile;
import com.orientechnologies.orient.core.storage.impl.local.paginated.base.ODurablePage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * One file of a closed database, written a page at a time without OrientDB's cache and log. A file
 * is a header and then pages; a page starts with a magic number and the CRC-32 of the rest.
 */
@SuppressWarnings("ByteBufferBackingArray") // A page is a whole array.
final class PageFile implements Closeable {
  static final int PAGE_BYTES = 64 * 1024;
  static final int CHECKED_FROM = Long.BYTES + Integer.BYTES;

  /** Past the header that every page has. */
  static final int CONTENT = ODurablePage.NEXT_FREE_POSITION;

  /** Room left in each page, so that a merge seldom moves a record or splits a node. */
  static final int SPARE_BYTES = 2048;

  private static final long MAGIC_WITHOUT_CHECKSUM = 0xEF30BCAFL;

  private final FileChannel channel;
  private final ByteBuffer page = newPage();

  PageFile(Path file) throws IOException {
    channel = FileChannel.open(file, StandardOpenOption.WRITE);
  }

  static long offsetOf(int pageIndex) {
    return OFile.HEADER_SIZE + (long) pageIndex * PAGE_BYTES;
  }

  static ByteBuffer newPage() {
    return ByteBuffer.allocate(PAGE_BYTES).order(ByteOrder.nativeOrder());
  }

  /** Gives a page its magic number and checksum. */
  static void seal(ByteBuffer page) {
    page.putLong(0, OWOWCache.MAGIC_NUMBER_WITH_CHECKSUM).putInt(Long.BYTES, checksum(page));
  }

  /** A page that another tool has written without a checksum passes, as it does in OrientDB. */
  static boolean isIntact(ByteBuffer page) {
    return page.getLong(0) == OWOWCache.MAGIC_NUMBER_WITH_CHECKSUM
        ? page.getInt(Long.BYTES) == checksum(page)
        : page.getLong(0) == MAGIC_WITHOUT_CHECKSUM;
  }

  private static int checksum(ByteBuffer page) {
    CRC32 checksum = new CRC32();
    checksum.update(page.array(), CHECKED_FROM, PAGE_BYTES - CHECKED_FROM);
    return (int) checksum.getValue();
  }

  /** Fills a buffer whose first byte lies at {@code start} in a file; false if the file ends. */
  static boolean readFully(FileChannel file, ByteBuffer bytes, long start) throws IOException {
    while (bytes.hasRemaining()) {
      if (file.read(bytes, start + bytes.position()) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Drains a buffer whose first byte belongs at {@code start} in a file. */
  static void writeFully(FileChannel file, ByteBuffer bytes, long start) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes, start + bytes.position());
    }
  }

  /** The page being filled. */
  ByteBuffer page() {
    return page;
  }

  /** Stores the page at an index, and leaves it blank for the next. */
  void write(int pageIndex) throws IOException {
    seal(page);
    writeFully(channel, page.clear(), offsetOf(pageIndex));
    Arrays.fill(page.array(), (byte) 0);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
