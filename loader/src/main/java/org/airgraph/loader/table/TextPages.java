package org.airgraph.loader.table;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.airgraph.model.BadInputException;

/** Texts end to end in pages of bytes, so that together they may exceed one array. */
final class TextPages {
  /** A text's place is one long: page, then start, then length, with these many bits for each. */
  private static final int START_BITS = 22;

  private static final int LENGTH_BITS = 26;

  /** Just under a power of two, so that a page with its header fills whole regions of the heap. */
  private static final int PAGE_BYTES = (1 << START_BITS) - 64;

  /** The places lie in chunks, so that they grow without being copied. */
  private static final int CHUNK_BITS = 14;

  private static final int CHUNK = 1 << CHUNK_BITS;

  private byte[][] pages = {new byte[64]};
  private int lastPage;
  private int used;
  private long[][] places = {new long[8]};
  private int capacity = places[0].length;
  private int size;

  int size() {
    return size;
  }

  byte[] page(int code) {
    return pages[(int) (place(code) >>> (START_BITS + LENGTH_BITS))];
  }

  int start(int code) {
    return (int) (place(code) >>> LENGTH_BITS) & ((1 << START_BITS) - 1);
  }

  int length(int code) {
    return (int) place(code) & ((1 << LENGTH_BITS) - 1);
  }

  private long place(int code) {
    return places[code >>> CHUNK_BITS][code & (CHUNK - 1)];
  }

  boolean isAscii() {
    long bits = 0;
    for (int page = 0; page <= lastPage; page++) {
      LongBuffer words = ByteBuffer.wrap(pages[page]).asLongBuffer();
      for (int index = 0; index < words.limit(); index++) {
        bits |= words.get(index);
      }
    }
    return (bits & 0x8080808080808080L) == 0;
  }

  boolean matches(int code, byte[] utf8, int start, int length) {
    int own = start(code);
    return Arrays.equals(page(code), own, own + length(code), utf8, start, start + length);
  }

  int append(byte[] utf8, int start, int length) {
    // A longer page holds one text only, as no start could be past this.
    if (length >= Math.min(PAGE_BYTES, pages[lastPage].length) - used) {
      addPage(length);
    }
    if (size == capacity) {
      addPlaces();
    }
    System.arraycopy(utf8, start, pages[lastPage], used, length);
    places[size >>> CHUNK_BITS][size & (CHUNK - 1)] =
        (((long) lastPage << START_BITS | used) << LENGTH_BITS) | length;
    used += length;
    return size++;
  }

  private void addPlaces() {
    int chunk = size >>> CHUNK_BITS;
    if (chunk == places.length) {
      places = Arrays.copyOf(places, 2 * chunk);
    }
    places[chunk] = chunk == 0 ? Arrays.copyOf(places[0], 2 * size) : new long[CHUNK];
    capacity += Math.min(size, CHUNK);
  }

  private void addPage(int length) {
    if (length >= 1 << LENGTH_BITS) {
      throw new BadInputException("A value is longer than the limit of 64 MB.");
    }
    int grown = (int) Math.min(PAGE_BYTES, 4L * pages[lastPage].length);
    if (++lastPage == pages.length) {
      pages = Arrays.copyOf(pages, 2 * lastPage);
    }
    pages[lastPage] = new byte[Math.max(grown, (length + 7) & -Long.BYTES)];
    used = 0;
  }
}
