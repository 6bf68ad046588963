package org.airgraph.orient;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.airgraph.model.AirGraphException;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes the records of one cluster of a closed database. A record stays in its page
 * where it can. Work in order of position, so that each page is read once.
 */
final class ClusterEditor {
  /**
   * Never taken from a page. OrientDB's map of free space is not kept up here, and OrientDB can
   * correct it only on finding some room in a page that the map promised.
   */
  private static final int RESERVED_BYTES = 32;

  private final PageEditor records;
  private final PageEditor positions;
  private final ClusterTotals totals;
  private int end;

  ClusterEditor(PageEditor records, PageEditor positions) throws IOException {
    this.records = records;
    this.positions = positions;
    totals = ClusterTotals.read(records.read(0));
    int last = positions.read(0).getInt(PositionPage.LAST_PAGE);
    if (last > 0) {
      end = (last - 1) * PositionPage.CAPACITY + new PositionPage(positions.read(last)).count();
    }
  }

  /** The position that {@link #add} gives out next. */
  int end() {
    return end;
  }

  /** Null if the position has no record. */
  byte @Nullable [] read(int position) throws IOException {
    records.trim();
    positions.trim();
    long address = position < end ? addressOf(position) : PositionPage.NONE;
    if (address == PositionPage.NONE) {
      return null;
    }
    ByteArrayOutputStream parts = new ByteArrayOutputStream();
    while (address != RecordPage.END) {
      RecordPage page = new RecordPage(records.read(RecordPage.pageOf(address)));
      ByteBuffer part = page.part(RecordPage.slotOf(address));
      parts.write(part.array(), part.arrayOffset(), part.remaining());
      address = page.next(RecordPage.slotOf(address));
    }
    return Arrays.copyOfRange(parts.toByteArray(), RecordPage.RECORD_HEAD, parts.size());
  }

  /** A record without which the graph is of no use. */
  byte[] require(int position) throws IOException {
    byte[] record = read(position);
    if (record == null) {
      throw new AirGraphException("The graph's model is missing.");
    }
    return record;
  }

  void add(byte[] record) throws IOException {
    records.trim();
    positions.trim();
    int page = pageOf(end);
    if (end++ % PositionPage.CAPACITY == 0) {
      positions.edit(0).putInt(PositionPage.LAST_PAGE, page);
      positions.create(page);
    }
    new PositionPage(positions.edit(page))
        .add(store(record, RecordPage.FIRST_VERSION, new ArrayDeque<>()));
    totals.recordCount++;
  }

  /** Replaces a record that exists. */
  void update(int position, byte[] record) throws IOException {
    long address = addressOf(position);
    RecordPage page = edit(RecordPage.pageOf(address));
    int slot = RecordPage.slotOf(address);
    int version = page.version(slot) + 1;
    int growth = RecordPage.RECORD_HEAD + record.length - page.part(slot).remaining();
    if (page.overwrite(slot, version, record)) {
      totals.byteCount += growth;
      return;
    }
    long moved = store(record, version, remove(address));
    if (moved != address) {
      setAddress(position, moved);
    }
  }

  /** Deletes a record that exists. */
  void delete(int position) throws IOException {
    remove(addressOf(position));
    setAddress(position, PositionPage.NONE);
    totals.recordCount--;
  }

  /** Removes a record's chunks, and returns their pages. */
  private Queue<Integer> remove(long first) throws IOException {
    Queue<Integer> pages = new ArrayDeque<>();
    totals.byteCount += RecordPage.RECORD_HEAD;
    for (long address = first; address != RecordPage.END; ) {
      pages.add(RecordPage.pageOf(address));
      RecordPage page = edit(RecordPage.pageOf(address));
      int slot = RecordPage.slotOf(address);
      totals.byteCount -= page.part(slot).remaining();
      address = page.next(slot);
      page.remove(slot);
    }
    return pages;
  }

  /** Writes a record to the pages it had, the last page or new ones, and returns its address. */
  private long store(byte[] record, int version, Queue<Integer> formerPages) throws IOException {
    long first = RecordPage.END;
    long previous = RecordPage.END;
    for (int from = 0; from < record.length; ) {
      int left = record.length - from;
      int index = pageFor(left, formerPages);
      RecordPage page = edit(index);
      int to = from + Math.min(left, page.room() - RESERVED_BYTES);
      long address = RecordPage.address(index, page.add(version, record, record.length, from, to));
      if (from == 0) {
        first = address;
      } else {
        edit(RecordPage.pageOf(previous)).setNext(RecordPage.slotOf(previous), address);
      }
      previous = address;
      from = to;
    }
    totals.byteCount += record.length;
    return first;
  }

  private int pageFor(int length, Queue<Integer> formerPages) throws IOException {
    // A record is cut only into large chunks.
    int wanted = Math.min(length, PageFile.PAGE_BYTES / 2);
    for (Integer page; (page = formerPages.poll()) != null; ) {
      if (room(page) >= wanted + RESERVED_BYTES) {
        return page;
      }
    }
    if (totals.lastPage == 0 || room(totals.lastPage) < wanted + PageFile.SPARE_BYTES) {
      new RecordPage(records.create(++totals.lastPage)).init();
    }
    return totals.lastPage;
  }

  private int room(int page) throws IOException {
    return new RecordPage(records.read(page)).room();
  }

  private RecordPage edit(int page) throws IOException {
    return new RecordPage(records.edit(page));
  }

  private static int pageOf(int position) {
    return 1 + position / PositionPage.CAPACITY;
  }

  private long addressOf(int position) throws IOException {
    return new PositionPage(positions.read(pageOf(position))).get(position % PositionPage.CAPACITY);
  }

  private void setAddress(int position, long address) throws IOException {
    new PositionPage(positions.edit(pageOf(position)))
        .set(position % PositionPage.CAPACITY, address);
  }

  /** Hands the remaining changes to the log. */
  void finish() throws IOException {
    totals.write(records.edit(0));
    records.finish();
    positions.finish();
  }
}
