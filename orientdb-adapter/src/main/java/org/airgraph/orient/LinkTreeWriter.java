package org.airgraph.orient;

import com.orientechnologies.orient.core.storage.impl.local.paginated.base.ODurablePage;
import com.orientechnologies.orient.core.storage.index.sbtreebonsai.global.EntryPoint;
import com.orientechnologies.orient.core.storage.index.sbtreebonsai.global.IntSerializer;
import com.orientechnologies.orient.core.storage.index.sbtreebonsai.global.LongSerializer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Builds, from the leaves up, the B-tree in which a cluster keeps its large bags. A key is a bag's
 * number and a link; keys must arrive in ascending order.
 *
 * <p>Page 0 holds totals and page 1 the root. After OrientDB's page header a node has the offset of
 * its lowest entry, the number of entries, a leaf flag, its two siblings and the entries' offsets;
 * the entries grow down from the page's end. A leaf's entry is a key and how often the link occurs,
 * and an inner entry is two children and the first key of the right one.
 */
final class LinkTreeWriter implements Closeable {
  private static final int ROOT = 1;
  private static final int NONE = -1;
  private static final int OFFSETS =
      ODurablePage.NEXT_FREE_POSITION + 2 * Integer.BYTES + Byte.BYTES + 2 * Long.BYTES;

  /** Room left in each leaf, so that a merge seldom splits one. */
  private static final int SPARE_BYTES = 2048;

  /** Children of an inner node: so many entries of the longest kind fit a page. */
  private static final int FAN_OUT = 1500;

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and its array is never changed.
  private record Node(int page, byte[] firstKey) {}

  private final PageFile file;
  private final byte[] node = new byte[PageFile.PAGE_BYTES];
  private final ByteBuffer nodeView = ByteBuffer.wrap(node).order(ByteOrder.nativeOrder());
  private final byte[] entry = new byte[4 * (Long.BYTES + 1)];
  private final List<Node> leaves = new ArrayList<>();
  private int entryCount;
  private int lowestEntry = PageFile.PAGE_BYTES;
  private int lastPage = ROOT;
  private long linkCount;

  LinkTreeWriter(Path path) throws IOException {
    file = new PageFile(path);
  }

  void add(int bag, int targetType, int targetInstance) throws IOException {
    int length = LongSerializer.serialize(bag, entry, 0);
    length = IntSerializer.INSTANCE.serializePrimitive(entry, length, targetType);
    int keyLength = LongSerializer.serialize(targetInstance, entry, length);
    length = IntSerializer.INSTANCE.serializePrimitive(entry, keyLength, 1);
    if (lowestEntry - OFFSETS - entryCount * Integer.BYTES < SPARE_BYTES) {
      writeLeaf(lastPage + 1);
    }
    if (entryCount == 0) {
      leaves.add(new Node(++lastPage, Arrays.copyOf(entry, keyLength)));
    }
    int at = reserve(length);
    System.arraycopy(entry, 0, node, at, length);
    linkCount++;
  }

  private int reserve(int length) {
    lowestEntry -= length;
    nodeView.putInt(OFFSETS + entryCount++ * Integer.BYTES, lowestEntry);
    return lowestEntry;
  }

  private void writeLeaf(int rightSibling) throws IOException {
    writeNode(lastPage, true, leaves.size() == 1 ? NONE : lastPage - 1, rightSibling);
  }

  private void writeNode(int page, boolean leaf, long leftSibling, long rightSibling)
      throws IOException {
    nodeView.position(ODurablePage.NEXT_FREE_POSITION);
    nodeView.putInt(lowestEntry).putInt(entryCount).put((byte) (leaf ? 1 : 0));
    nodeView.putLong(leftSibling).putLong(rightSibling);
    file.bytes().clear().put(node);
    file.write(page);
    entryCount = 0;
    lowestEntry = PageFile.PAGE_BYTES;
  }

  /** Writes the last leaf, the levels above the leaves, and the totals. */
  void finish() throws IOException {
    if (leaves.isEmpty()) {
      return;
    }
    if (leaves.size() == 1) {
      lastPage = ROOT;
    }
    writeLeaf(NONE);
    List<Node> level = leaves;
    while (level.size() > 1) {
      level = writeParents(level);
    }
    EntryPoint totals = new EntryPoint(file.page());
    totals.setTreeSize(linkCount);
    totals.setPagesSize(lastPage);
    file.write(0);
  }

  private List<Node> writeParents(List<Node> children) throws IOException {
    long count = (children.size() + FAN_OUT - 1L) / FAN_OUT;
    List<Node> parents = new ArrayList<>();
    for (long parent = 0; parent < count; parent++) {
      int from = (int) (children.size() * parent / count);
      int to = (int) (children.size() * (parent + 1) / count);
      for (int child = from + 1; child < to; child++) {
        Node right = children.get(child);
        nodeView.position(reserve(2 * Integer.BYTES + right.firstKey.length));
        nodeView.putInt(children.get(child - 1).page).putInt(right.page).put(right.firstKey);
      }
      int page = count == 1 ? ROOT : ++lastPage;
      writeNode(page, false, NONE, NONE);
      parents.add(new Node(page, children.get(from).firstKey));
    }
    return parents;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
