package org.airgraph.orient;

import com.orientechnologies.orient.core.record.impl.ODocument;
import com.orientechnologies.orient.core.storage.cluster.OClusterPage;
import com.orientechnologies.orient.core.storage.cluster.OClusterPositionMapBucket;
import com.orientechnologies.orient.core.storage.cluster.v2.OPaginatedClusterStateV2;
import com.orientechnologies.orient.core.storage.impl.local.paginated.base.ODurablePage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Set;

/**
 * Fills an empty cluster in order of position: records in one file, and in another the page and
 * slot of each position. Page 0 of both holds their totals.
 *
 * <p>An entry is the record's type, its length and its bytes, cut into chunks that fit a page. Each
 * chunk ends with a byte that marks the first, and the page and slot of the next or -1.
 */
final class ClusterWriter implements Closeable {
  private static final int ENTRY_HEAD = Byte.BYTES + Integer.BYTES;
  private static final int CHUNK_TAIL = Byte.BYTES + Long.BYTES;
  private static final int LONGEST_CHUNK = OClusterPage.MAX_RECORD_SIZE - CHUNK_TAIL;
  private static final int SLOT_BITS = 16;
  private static final int FIRST_VERSION = 1;

  /**
   * Room left in each page. OrientDB appends a changed record to its page, and without room it
   * first compacts the page and logs all of it.
   */
  private static final int SPARE_BYTES = 2048;

  private final PageFile recordFile;
  private final PageFile positionFile;
  private final OClusterPage records;
  private final OClusterPositionMapBucket positions;
  private int recordPage = 1;
  private int positionPage = 1;
  private int count;
  private long totalBytes;

  ClusterWriter(Path recordPath, Path positionPath) throws IOException {
    recordFile = new PageFile(recordPath);
    positionFile = new PageFile(positionPath);
    records = new OClusterPage(recordFile.page());
    records.init();
    positions = new OClusterPositionMapBucket(positionFile.page());
  }

  /** Stores the first {@code length} bytes as the record at the next position. */
  void add(byte[] content, int length) throws IOException {
    int left = length;
    boolean first = true;
    do {
      int head = first ? ENTRY_HEAD : 0;
      int taken = Math.min(left, LONGEST_CHUNK - head);
      ByteBuffer chunk =
          ByteBuffer.allocate(head + taken + CHUNK_TAIL).order(ByteOrder.nativeOrder());
      if (!records.isEmpty() && chunk.capacity() + SPARE_BYTES > records.getMaxRecordSize()) {
        nextRecordPage();
      }
      if (first) {
        chunk.put(ODocument.RECORD_TYPE).putInt(length);
      }
      chunk.put(content, length - left, taken).put((byte) (first ? 1 : 0));
      left -= taken;
      // A chunk with a successor fills its page, so that the successor starts the next.
      chunk.putLong(left == 0 ? -1 : (recordPage + 1L) << SLOT_BITS);
      int slot = records.appendRecord(FIRST_VERSION, chunk.array(), -1, Set.of());
      if (first) {
        addPosition(recordPage, slot, OClusterPositionMapBucket.FILLED);
      }
      first = false;
    } while (left > 0);
    count++;
    totalBytes += length;
  }

  /** Uses up the next position, as a deleted record does. */
  void skip() throws IOException {
    addPosition(-1, -1, OClusterPositionMapBucket.REMOVED);
  }

  private void nextRecordPage() throws IOException {
    recordFile.write(recordPage++);
    records.init();
  }

  private void addPosition(int page, int slot, byte status) throws IOException {
    if (positions.isFull()) {
      positionFile.write(positionPage++);
    }
    positions.add(page, slot, status);
  }

  /** Writes the last pages and the totals. */
  void finish() throws IOException {
    if (positions.getSize() == 0) {
      return;
    }
    recordFile.write(recordPage);
    OPaginatedClusterStateV2 state = new OPaginatedClusterStateV2(recordFile.page());
    state.setSize(count);
    state.setRecordsSize((int) totalBytes);
    state.setFileSize(recordPage);
    recordFile.write(0);
    positionFile.write(positionPage);
    positionFile.bytes().putInt(ODurablePage.NEXT_FREE_POSITION, positionPage);
    positionFile.write(0);
  }

  @Override
  public void close() throws IOException {
    try (positionFile) {
      recordFile.close();
    }
  }
}
