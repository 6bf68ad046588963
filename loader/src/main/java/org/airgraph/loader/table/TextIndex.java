package org.airgraph.loader.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Codes;

/**
 * A hash table from text to code, with linear probing. A slot is two longs: the head, then the tail
 * above the code plus one. A text of up to 11 bytes lies in the slot itself, 8 bytes as the head
 * and 3 with the length as the tail, so finding it costs one cache miss at most. The head of a
 * longer text is its hash.
 */
final class TextIndex {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int INLINE_BYTES = 11;

  /** A bit of the tail that no short text's length has. */
  private static final int LONG_BIT = 0x80;

  private static final int MAX_SLOTS = 1 << 29;

  /** How many lookups have their slots fetched together. */
  private static final int GROUP = 256;

  /** A table of fewer slots stays in the cache without help. */
  private static final int CACHED_SLOTS = 1 << 13;

  /** Unknown to whoever writes a file, so that no file can be made of colliding texts. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long HEAD_FACTOR = ThreadLocalRandom.current().nextLong() | 1;
  private static final long TAIL_FACTOR = ThreadLocalRandom.current().nextLong() | 1;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final TextPages texts;
  private long[] slots;
  private int shift;
  private int indexed;
  private boolean repeats;
  private Keys adding = new Keys(0);

  /** Written so that the compiler keeps the loads that fetch slots ahead of their use. */
  @SuppressWarnings("UnusedVariable")
  private long fetched;

  TextIndex(TextPages texts) {
    this.texts = texts;
    slots = new long[2 * 16];
    shift = Long.SIZE - 4;
  }

  boolean isComplete() {
    return indexed == texts.size();
  }

  boolean hasRepeats() {
    return repeats;
  }

  /** Takes in the texts that were appended behind the table's back. */
  void complete() {
    reserve(texts.size());
    Keys keys = new Keys(texts.size() - indexed);
    while (!isComplete()) {
      int count = keys.load(texts, indexed);
      for (int i = 0; i < count; i++, indexed++) {
        int slot = keys.probe(i, texts, indexed);
        if (codeAt(slot) == Codes.NULL) {
          fill(slot, keys.heads[i], keys.tails[i], indexed);
        } else {
          repeats = true;
        }
      }
    }
  }

  int find(byte[] utf8, int start, int length) {
    return codeAt(probe(head(utf8, start, length), tail(utf8, start, length), utf8, start, length));
  }

  int[] findAll(TextPages others) {
    int[] codes = new int[others.size()];
    Keys keys = new Keys(codes.length);
    for (int next = 0; next < codes.length; ) {
      for (int i = 0, count = keys.load(others, next); i < count; i++, next++) {
        codes[next] = codeAt(keys.probe(i, others, next));
      }
    }
    return codes;
  }

  int add(byte[] utf8, int start, int length) {
    return add(head(utf8, start, length), tail(utf8, start, length), utf8, start, length);
  }

  private int add(long head, int tail, byte[] utf8, int start, int length) {
    int slot = probe(head, tail, utf8, start, length);
    int code = codeAt(slot);
    if (code == Codes.NULL) {
      code = texts.append(utf8, start, length);
      fill(slot, head, tail, code);
      reserve(++indexed);
    }
    return code;
  }

  void addAll(TextBatch batch, int[] codes) {
    if (adding.heads.length < Math.min(GROUP, batch.size)) {
      adding = new Keys(2 * batch.size);
    }
    for (int from = 0; from < batch.size; from += GROUP) {
      int count = Math.min(GROUP, batch.size - from);
      adding.load(batch, from, count);
      if (findAtHome(adding, count, codes, from) < 0) {
        addOthers(batch, from, count, codes);
      }
    }
  }

  /**
   * Finds the short texts that lie in their first slot, and gives the others a negative code. The
   * loop has no branch, so its loads wait for memory together.
   *
   * @return a negative number if there are others
   */
  private int findAtHome(Keys keys, int count, int[] codes, int from) {
    long[] table = slots;
    long[] heads = keys.heads;
    int[] tails = keys.tails;
    int others = 0;
    for (int i = 0; i < count; i++) {
      int slot = home(heads[i], tails[i]);
      long rest = table[slot + 1];
      long difference =
          (table[slot] ^ heads[i]) | ((rest >> 32) ^ tails[i]) | (tails[i] & LONG_BIT);
      int code = ((int) rest - 1) | (int) ((difference | -difference) >> 63);
      codes[from + i] = code;
      others |= code;
    }
    return others;
  }

  private void addOthers(TextBatch batch, int from, int count, int[] codes) {
    for (int i = 0, at = from; i < count; i++, at++) {
      if (codes[at] < 0) {
        codes[at] =
            add(adding.heads[i], adding.tails[i], batch.bytes, batch.start(at), batch.length(at));
      }
    }
  }

  /** The heads and tails of a group of texts. */
  private final class Keys {
    final long[] heads;
    final int[] tails;

    Keys(int wanted) {
      heads = new long[Math.min(GROUP, wanted)];
      tails = new int[heads.length];
    }

    void set(int i, byte[] utf8, int start, int length) {
      heads[i] = head(utf8, start, length);
      tails[i] = tail(utf8, start, length);
    }

    void load(TextBatch batch, int from, int count) {
      for (int i = 0; i < count; i++) {
        set(i, batch.bytes, batch.start(from + i), batch.length(from + i));
      }
    }

    int load(TextPages source, int from) {
      int count = Math.min(GROUP, source.size() - from);
      for (int i = 0; i < count; i++) {
        set(i, source.page(from + i), source.start(from + i), source.length(from + i));
      }
      fetch(count);
      return count;
    }

    /**
     * Java has no prefetch, but loads that do not depend on each other wait for memory together.
     */
    void fetch(int count) {
      if (slots.length > 2 * CACHED_SLOTS) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
          sum += slots[home(heads[i], tails[i]) + 1];
        }
        fetched = sum;
      }
    }

    int probe(int i, TextPages source, int code) {
      return TextIndex.this.probe(
          heads[i], tails[i], source.page(code), source.start(code), source.length(code));
    }
  }

  /** The slot that holds the text, or the empty one where it belongs. */
  private int probe(long head, int tail, byte[] utf8, int start, int length) {
    long[] table = slots;
    for (int slot = home(head, tail); ; slot = (slot + 2) & (table.length - 1)) {
      long rest = table[slot + 1];
      if (rest == 0
          || (table[slot] == head
              && (int) (rest >>> 32) == tail
              && (tail != LONG_BIT || texts.matches((int) rest - 1, utf8, start, length)))) {
        return slot;
      }
    }
  }

  private int codeAt(int slot) {
    return (int) slots[slot + 1] - 1;
  }

  private void fill(int slot, long head, int tail, int code) {
    slots[slot] = head;
    slots[slot + 1] = (long) tail << 32 | (code + 1);
  }

  /** The top bits choose the slot, so that growing the table reads and writes it in order. */
  private int home(long head, int tail) {
    long sum = head * HEAD_FACTOR + tail * TAIL_FACTOR;
    return (int) (((sum ^ (sum >>> 32)) * SPREAD) >>> shift) << 1;
  }

  private void reserve(int entries) {
    int capacity = slots.length / 2;
    if (entries <= limit(capacity)) {
      return;
    }
    while (entries > limit(capacity)) {
      if (capacity == MAX_SLOTS) {
        throw new BadInputException("A column has more than 400 million distinct values.");
      }
      // Fewer, larger steps move fewer entries, as long as the table is small beside the heap.
      capacity *= capacity >= CACHED_SLOTS * 8 && capacity < 1 << 20 ? 4 : 2;
    }
    long[] old = slots;
    slots = new long[2 * capacity];
    shift = Long.SIZE - Integer.numberOfTrailingZeros(capacity);
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int slot = home(old[from], (int) (old[from + 1] >>> 32));
        while (slots[slot + 1] != 0) {
          slot = (slot + 2) & (slots.length - 1);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  /** Small tables are kept emptier, since a second probe is a mispredicted branch. */
  private static int limit(int capacity) {
    return capacity <= CACHED_SLOTS
        ? capacity / 4
        : capacity <= 1 << 20 ? capacity / 2 : capacity / 4 * 3;
  }

  private static long head(byte[] utf8, int start, int length) {
    if (length <= INLINE_BYTES) {
      return word(utf8, start, Math.min(length, Long.BYTES));
    }
    long hash = SEED + length;
    int last = start + length - Long.BYTES;
    for (int at = start; at < last; at += Long.BYTES) {
      hash = mix(hash ^ (long) WORD.get(utf8, at), SPREAD);
    }
    return mix(hash ^ (long) WORD.get(utf8, last), SPREAD);
  }

  private static int tail(byte[] utf8, int start, int length) {
    if (length <= Long.BYTES) {
      return length;
    }
    return length > INLINE_BYTES
        ? LONG_BIT
        : (int) word(utf8, start + Long.BYTES, length - Long.BYTES) << 8 | length;
  }

  /** Up to eight bytes as a number, with zeros above them. */
  private static long word(byte[] utf8, int start, int length) {
    if (start + Long.BYTES <= utf8.length) {
      // Two shifts, because one of 64 bits would shift by none.
      return (long) WORD.get(utf8, start) & ~(-1L << (4 * length) << (4 * length));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (utf8[start + i] & 0xFFL) << (8 * i);
    }
    return word;
  }

  private static long mix(long left, long right) {
    return left * right ^ Math.multiplyHigh(left, right);
  }
}
