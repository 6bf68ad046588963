package org.airgraph.loader.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;

/**
 * Cells of one column as UTF-8, collected so that they can be encoded together: the column's
 * dictionary then stays in the processor's cache, and misses overlap.
 */
final class TextBatch {
  /** Room kept after the last text, so that any text can be read eight bytes at a time. */
  private static final int PADDING = 16;

  byte[] bytes = new byte[64];

  /** Text {@code i} lies between {@code bounds[i]} and {@code bounds[i + 1]}. */
  int[] bounds = new int[16];

  int size;

  void add(byte[] utf8, int start, int length) {
    int at = bounds[size];
    reserve(size + 1, at + length);
    System.arraycopy(utf8, start, bytes, at, length);
    bounds[++size] = at + length;
  }

  /** Replaces the texts with those of {@code batch}, converted in one go. */
  void set(CharBatch batch) {
    size = batch.size();
    int charCount = batch.bounds[size];
    reserve(size, charCount);
    CharBuffer chars = CharBuffer.wrap(batch.chars, 0, charCount);
    ByteBuffer utf8 = ByteBuffer.wrap(bytes, 0, charCount);
    if (UTF_8.newEncoder().encode(chars, utf8, true).isUnderflow()) {
      // No character took a second byte.
      System.arraycopy(batch.bounds, 0, bounds, 0, size + 1);
      return;
    }
    for (int text = 0, end = 0; text < size; text++) {
      for (int at = batch.bounds[text]; at < batch.bounds[text + 1]; at++) {
        char letter = batch.chars[at];
        end += letter < 0x80 ? 1 : letter < 0x800 || Character.isSurrogate(letter) ? 2 : 3;
      }
      bounds[text + 1] = end;
    }
    reserve(size, bounds[size]);
    if (UTF_8.newEncoder().encode(chars.rewind(), ByteBuffer.wrap(bytes), true).isError()) {
      throw new IllegalArgumentException("A text has half a surrogate pair");
    }
  }

  private void reserve(int textCount, int byteCount) {
    if (byteCount + PADDING > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, byteCount + PADDING));
    }
    if (textCount >= bounds.length) {
      bounds = Arrays.copyOf(bounds, Math.max(2 * bounds.length, textCount + 1));
    }
  }
}
