package org.airgraph.loader.table;

import java.util.Arrays;

/**
 * Cells of one column as a parser gives them. Filling it is just a copy, which leaves the rest of
 * the work to the thread that calls {@link ColumnBuilder#addTexts}.
 */
public final class CharBatch {
  char[] chars = new char[64];

  /** Text {@code i} lies between {@code bounds[i]} and {@code bounds[i + 1]}. */
  int[] bounds = new int[16];

  private int size;

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** Adds a text in which surrogates come in pairs, as they do in any that was decoded. */
  public void add(char[] text, int start, int length) {
    int at = bounds[size];
    if (at + length > chars.length || size + 1 == bounds.length) {
      grow(at + length);
    }
    System.arraycopy(text, start, chars, at, length);
    bounds[++size] = at + length;
  }

  private void grow(int charCount) {
    if (charCount > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(2 * chars.length, charCount));
    }
    if (size + 1 == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
  }

  /** Takes back the text added last. */
  public void removeLast() {
    size--;
  }
}
