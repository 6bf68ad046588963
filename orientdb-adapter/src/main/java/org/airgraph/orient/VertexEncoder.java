package org.airgraph.orient;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import org.airgraph.model.Dictionary;

/**
 * Turns vertices into OrientDB's record format, version 1, without building documents.
 *
 * <p>A record is the version, the length of a header, the header, and the values end to end. For
 * each value the header has the property, as minus one less its number or as its name and type, and
 * the value's length. Whole numbers are zigzag varints. A bag is a flag byte, and then its size and
 * links or the address of its tree. {@link RawVertex} reads the format.
 */
final class VertexEncoder {
  static final byte VERSION = 1;
  static final byte BAG_IS_EMBEDDED = 1;

  /** A tree's address has a page and an offset, which OrientDB joins into the bag's number. */
  private static final int OFFSET_BITS = 16;

  private final VertexType type;
  private final int[] propertyIds;
  private final LinkTreeWriter tree;
  private final long treeFileId;
  private final Output header = new Output();
  private final Output values = new Output();
  private final Output record = new Output();
  private int treeBags;

  private static final class Output {
    private byte[] bytes = new byte[1024];
    private int size;

    void put(int value) {
      if (size == bytes.length) {
        bytes = ByteArrays.grow(bytes, size + 1);
      }
      bytes[size++] = (byte) value;
    }

    void put(byte[] source, int length) {
      bytes = ByteArrays.grow(bytes, size + length);
      System.arraycopy(source, 0, bytes, size, length);
      size += length;
    }

    void putVarint(long value) {
      long rest = (value << 1) ^ (value >> 63);
      for (; rest >>> 7 != 0; rest >>>= 7) {
        put((int) rest | 0x80);
      }
      put((int) rest);
    }
  }

  VertexEncoder(VertexType type, int[] propertyIds, LinkTreeWriter tree, long treeFileId) {
    this.type = type;
    this.propertyIds = propertyIds;
    this.tree = tree;
    this.treeFileId = treeFileId;
  }

  /** Adds the vertex under the cursor to its cluster, and its large bags to the tree. */
  void write(VertexCursor vertex, ClusterWriter cluster) throws IOException {
    header.size = 0;
    values.size = 0;
    record.size = 0;
    if (type.holdsAtoms()) {
      putValue(vertex.dictionary(), vertex.instance());
    }
    for (int slot = 0; slot < type.bags().size(); slot++) {
      if (vertex.linkCount(slot) > 0) {
        putBag(vertex, slot);
      }
    }
    record.put(VERSION);
    record.putVarint(header.size);
    record.put(header.bytes, header.size);
    record.put(values.bytes, values.size);
    cluster.add(record.bytes, record.size);
  }

  private void putValue(Dictionary dictionary, int code) {
    byte[] text = dictionary.utf8(code);
    values.putVarint(text.length);
    values.put(text, text.length);
    describe(type.textSlot(), values.size);
    double number = dictionary.number(code);
    if (!Double.isNaN(number)) {
      long bits = Double.doubleToLongBits(number);
      for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
        values.put((int) (bits >>> shift));
      }
      describe(type.numberSlot(), Double.BYTES);
    }
  }

  private void putBag(VertexCursor vertex, int slot) throws IOException {
    int start = values.size;
    int count = vertex.linkCount(slot);
    int target = type.bags().get(slot).target();
    if (count < OrientRuntime.TREE_THRESHOLD) {
      values.put(BAG_IS_EMBEDDED);
      values.putVarint(count);
      for (int index = 0; index < count; index++) {
        values.putVarint(target);
        values.putVarint(vertex.link(slot, index));
      }
    } else {
      // OrientDB numbers its own bags below zero, so these never clash with later ones.
      int bag = ++treeBags;
      for (int index = 0; index < count; index++) {
        tree.add(bag, target, vertex.link(slot, index));
      }
      values.put(0);
      values.putVarint(treeFileId);
      values.putVarint(bag >>> OFFSET_BITS);
      values.putVarint(bag & ((1 << OFFSET_BITS) - 1));
      // A size that OrientDB ignores, and the number of pending changes.
      values.putVarint(0);
      values.putVarint(0);
    }
    describe(slot, values.size - start);
  }

  private void describe(int slot, int length) {
    header.putVarint(-1L - propertyIds[slot]);
    header.putVarint(length);
  }
}
