package org.airgraph.loader.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Cells of one column as UTF-8, collected so that they can be encoded together: the column's
 * dictionary then stays in the processor's cache, and misses overlap.
 */
public final class TextBatch {
  /** Room kept after the last text, so that any text can be read eight bytes at a time. */
  private static final int PADDING = 16;

  byte[] bytes = new byte[64];

  /** Text {@code i} lies between {@code bounds[i]} and {@code bounds[i + 1]}. */
  int[] bounds = new int[16];

  private int size;

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void add(char[] text, int start, int length) {
    int at = reserve(length);
    byte[] target = bytes;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char letter = text[start + i];
      target[at + i] = (byte) letter;
      seen |= letter;
    }
    if (seen < 0x80) {
      bounds[++size] = at + length;
    } else {
      add(new String(text, start, length));
    }
  }

  public void add(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    add(utf8, 0, utf8.length);
  }

  public void add(byte[] utf8, int start, int length) {
    int at = reserve(length);
    System.arraycopy(utf8, start, bytes, at, length);
    bounds[++size] = at + length;
  }

  /** Takes back the text added last. */
  public void removeLast() {
    size--;
  }

  private int reserve(int length) {
    int at = bounds[size];
    if (at + length + PADDING > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, at + length + PADDING));
    }
    if (size + 1 == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    return at;
  }
}
