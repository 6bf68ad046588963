package org.airgraph.orient;

import com.orientechnologies.common.directmemory.ODirectMemoryAllocator;
import com.orientechnologies.common.directmemory.OPointer;
import com.orientechnologies.orient.core.storage.cache.OCacheEntry;
import com.orientechnologies.orient.core.storage.cache.OCacheEntryImpl;
import com.orientechnologies.orient.core.storage.cache.OCachePointer;
import com.orientechnologies.orient.core.storage.cache.local.OWOWCache;
import com.orientechnologies.orient.core.storage.fs.OFile;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * One file of a closed database, written a page at a time without OrientDB's cache and log. A file
 * is a header and then pages; a page starts with a magic number and the CRC-32 of the rest.
 */
final class PageFile implements Closeable {
  static final int PAGE_BYTES = 64 * 1024;
  static final int CHECKED_FROM = Long.BYTES + Integer.BYTES;

  /** The files of clusters, link trees and the storage's configuration, which all have pages. */
  private static final Pattern NAME = Pattern.compile(".+\\.(pcl|cpm|fsm|grb|cd|ccm|fcm|bd|nd)");

  private final FileChannel channel;
  private final OPointer memory;
  private final OCacheEntry page;
  private final ByteBuffer bytes;

  PageFile(Path file) throws IOException {
    channel = FileChannel.open(file, StandardOpenOption.WRITE);
    memory =
        ODirectMemoryAllocator.instance()
            .allocate(
                PAGE_BYTES,
                true,
                ODirectMemoryAllocator.Intention.ALLOCATE_CHUNK_TO_WRITE_DATA_IN_BATCH);
    bytes = memory.getNativeByteBuffer().duplicate().order(ByteOrder.nativeOrder());
    page = new OCacheEntryImpl(0, 0, new OCachePointer(memory, null, 0, 0), false, null);
    page.acquireExclusiveLock();
  }

  /** The names of a database's files that end inside a page, or before their first. */
  static List<String> cutShort(Path database) {
    File[] files = database.toFile().listFiles((folder, name) -> NAME.matcher(name).matches());
    return Arrays.stream(files == null ? new File[0] : files)
        .filter(
            file -> file.length() < offsetOf(1) || (file.length() - offsetOf(0)) % PAGE_BYTES != 0)
        .map(File::getName)
        .sorted()
        .toList();
  }

  static long offsetOf(int pageIndex) {
    return OFile.HEADER_SIZE + (long) pageIndex * PAGE_BYTES;
  }

  /** The page being filled, for OrientDB's page classes. */
  OCacheEntry page() {
    return page;
  }

  /** The same page, for what those classes keep to themselves. */
  ByteBuffer bytes() {
    return bytes;
  }

  /** Stores the page at an index, and leaves it blank for the next. */
  void write(int pageIndex) throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(bytes.clear().position(CHECKED_FROM));
    bytes.clear();
    bytes.putLong(0, OWOWCache.MAGIC_NUMBER_WITH_CHECKSUM);
    bytes.putInt(Long.BYTES, (int) checksum.getValue());
    while (bytes.hasRemaining()) {
      channel.write(bytes, offsetOf(pageIndex) + bytes.position());
    }
    memory.clear();
  }

  @Override
  public void close() throws IOException {
    ODirectMemoryAllocator.instance().deallocate(memory);
    channel.close();
  }
}
