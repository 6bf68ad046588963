package org.airgraph.orient;

import java.io.IOException;
import org.airgraph.model.Dictionary;

/** Turns the vertices of one type into records, without building documents. */
final class VertexEncoder {
  private final VertexType type;
  private final int[] propertyIds;
  private final LinkTreeWriter tree;
  private final long treeFileId;
  private final RecordOutput header = new RecordOutput();
  private final RecordOutput values = new RecordOutput();
  private final RecordOutput record = new RecordOutput();
  private int treeBags;

  VertexEncoder(VertexType type, int[] propertyIds, LinkTreeWriter tree, long treeFileId) {
    this.type = type;
    this.propertyIds = propertyIds;
    this.tree = tree;
    this.treeFileId = treeFileId;
  }

  /** Adds the vertex under the cursor to its cluster, and its large bags to the tree. */
  void write(VertexCursor vertex, ClusterWriter cluster) throws IOException {
    header.clear();
    values.clear();
    record.clear();
    if (type.holdsAtoms()) {
      putValue(vertex.dictionary(), vertex.instance());
    }
    for (int slot = 0; slot < type.bags().size(); slot++) {
      if (vertex.linkCount(slot) > 0) {
        putBag(vertex, slot);
      }
    }
    record.putRecord(header, values);
    cluster.add(record.buffer(), record.size());
  }

  private void putValue(Dictionary dictionary, int code) {
    values.putSized(dictionary.utf8(code));
    header.putProperty(propertyIds[type.textSlot()], values.size());
    double number = dictionary.number(code);
    if (!Double.isNaN(number)) {
      values.putDouble(number);
      header.putProperty(propertyIds[type.numberSlot()], Double.BYTES);
    }
  }

  private void putBag(VertexCursor vertex, int slot) throws IOException {
    int start = values.size();
    int count = vertex.linkCount(slot);
    int target = type.bags().get(slot).target();
    if (count < OrientRuntime.TREE_THRESHOLD) {
      vertex.putLinks(slot, target, values);
    } else {
      int bag = ++treeBags;
      for (int index = 0; index < count; index++) {
        tree.add(bag, target, vertex.link(slot, index));
      }
      values.putTreeBag(treeFileId, bag);
    }
    header.putProperty(propertyIds[slot], values.size() - start);
  }
}
