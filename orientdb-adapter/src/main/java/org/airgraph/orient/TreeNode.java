package org.airgraph.orient;

import com.orientechnologies.orient.core.storage.index.sbtreebonsai.global.LongSerializer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A page of the B-tree in which a cluster keeps its large bags. A key is three numbers, each with
 * its length: a bag, and a link's type and instance. Page 0 holds totals and page 1 the root.
 *
 * <p>A node has the offset of its lowest entry, the number of entries, a leaf flag, its two
 * siblings and the entries' offsets; the entries grow down from the page's end. A leaf's entry is a
 * key and how often the link occurs, and an inner entry is two children and the first key of the
 * right one.
 */
@SuppressWarnings("ByteBufferBackingArray") // A page is a whole array.
record TreeNode(ByteBuffer bytes) {
  static final int ROOT = 1;
  static final int NONE = -1;

  /** Where page 0 has the number of links, as a long. */
  static final int LINK_COUNT = PageFile.CONTENT;

  /** Where page 0 has the number of the last page. */
  static final int LAST_PAGE = LINK_COUNT + Long.BYTES;

  static final int LONGEST_ENTRY = 4 * (Long.BYTES + 1);

  private static final int LOWEST_ENTRY = PageFile.CONTENT;
  private static final int SIZE = LOWEST_ENTRY + Integer.BYTES;
  private static final int IS_LEAF = SIZE + Integer.BYTES;
  private static final int LEFT_SIBLING = IS_LEAF + Byte.BYTES;
  private static final int RIGHT_SIBLING = LEFT_SIBLING + Long.BYTES;
  private static final int OFFSETS = RIGHT_SIBLING + Long.BYTES;
  private static final int CHILDREN_BYTES = 2 * Integer.BYTES;
  private static final int KEY_PARTS = 3;

  /** Writes a leaf's entry to the start of an array, and returns its length. */
  static int leafEntry(byte[] entry, long bag, int type, int instance) {
    int length = LongSerializer.serialize(bag, entry, 0);
    length = LongSerializer.serialize(type, entry, length);
    length = LongSerializer.serialize(instance, entry, length);
    return LongSerializer.serialize(1, entry, length);
  }

  static byte[] innerEntry(int left, int right, byte[] key) {
    ByteBuffer entry = ByteBuffer.allocate(CHILDREN_BYTES + key.length);
    return entry.order(ByteOrder.nativeOrder()).putInt(left).putInt(right).put(key).array();
  }

  /** The key in an entry of a leaf or an inner node. */
  static byte[] keyOf(byte[] entry, boolean leaf) {
    int start = leaf ? 0 : CHILDREN_BYTES;
    return Arrays.copyOfRange(entry, start, skip(entry, start, KEY_PARTS));
  }

  private static int skip(byte[] numbers, int start, int count) {
    int at = start;
    for (int number = 0; number < count; number++) {
      at += LongSerializer.getObjectSize(numbers, at);
    }
    return at;
  }

  /** Makes this a node without siblings or entries. */
  TreeNode init(boolean leaf) {
    bytes.put(IS_LEAF, (byte) (leaf ? 1 : 0));
    setLeftSibling(NONE);
    setRightSibling(NONE);
    fill(List.of());
    return this;
  }

  boolean isLeaf() {
    return bytes.get(IS_LEAF) > 0;
  }

  int size() {
    return bytes.getInt(SIZE);
  }

  /** The bytes that one more entry can have; holes do not count. */
  int room() {
    return bytes.getInt(LOWEST_ENTRY) - offsetAt(size() + 1);
  }

  int rightSibling() {
    return (int) bytes.getLong(RIGHT_SIBLING);
  }

  void setLeftSibling(int page) {
    bytes.putLong(LEFT_SIBLING, page);
  }

  void setRightSibling(int page) {
    bytes.putLong(RIGHT_SIBLING, page);
  }

  /** The child left of an entry, or for {@link #size} the last child. */
  int child(int index) {
    return bytes.getInt(index < size() ? entryAt(index) : entryAt(index - 1) + Integer.BYTES);
  }

  void setLeftChild(int index, int page) {
    bytes.putInt(entryAt(index), page);
  }

  /** The bag in a leaf's entry. */
  long bag(int index) {
    return LongSerializer.deserialize(bytes.array(), entryAt(index));
  }

  /** Looks for a key's three numbers, with the result of {@link Arrays#binarySearch}. */
  int find(long[] key) {
    int low = 0;
    for (int high = size() - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      int order = compare(middle, key);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low - 1;
  }

  private int compare(int index, long[] key) {
    int at = entryAt(index) + (isLeaf() ? 0 : CHILDREN_BYTES);
    int order = 0;
    for (int part = 0; order == 0 && part < KEY_PARTS; part++) {
      order = Long.compare(LongSerializer.deserialize(bytes.array(), at), key[part]);
      at = skip(bytes.array(), at, 1);
    }
    return order;
  }

  /** Adds the first bytes of an array as an entry, for which there must be {@link #room}. */
  void insert(int index, byte[] entry, int length) {
    int size = size();
    int at = bytes.getInt(LOWEST_ENTRY) - length;
    if (index < size) {
      moveOffsets(index, index + 1, size - index);
    }
    bytes.putInt(LOWEST_ENTRY, at).putInt(SIZE, size + 1).putInt(offsetAt(index), at);
    bytes.put(at, entry, 0, length);
  }

  /** Leaves the entry's bytes as a hole, since closing that would change most of the page. */
  void remove(int index) {
    int size = size() - 1;
    moveOffsets(index + 1, index, size - index);
    bytes.putInt(SIZE, size);
  }

  List<byte[]> entries() {
    List<byte[]> entries = new ArrayList<>();
    for (int index = 0; index < size(); index++) {
      int start = entryAt(index);
      int end =
          isLeaf()
              ? skip(bytes.array(), start, KEY_PARTS + 1)
              : skip(bytes.array(), start + CHILDREN_BYTES, KEY_PARTS);
      entries.add(Arrays.copyOfRange(bytes.array(), start, end));
    }
    return entries;
  }

  /** Replaces all entries, which leaves no holes. */
  void fill(List<byte[]> entries) {
    bytes.putInt(LOWEST_ENTRY, PageFile.PAGE_BYTES).putInt(SIZE, 0);
    entries.forEach(entry -> insert(size(), entry, entry.length));
  }

  private void moveOffsets(int from, int to, int count) {
    byte[] page = bytes.array();
    System.arraycopy(page, offsetAt(from), page, offsetAt(to), count * Integer.BYTES);
  }

  private static int offsetAt(int index) {
    return OFFSETS + index * Integer.BYTES;
  }

  private int entryAt(int index) {
    return bytes.getInt(offsetAt(index));
  }
}
