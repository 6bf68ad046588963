package org.airgraph.orient;

import static com.orientechnologies.orient.core.serialization.serializer.record.binary.OVarIntSerializer.readAsInteger;
import static com.orientechnologies.orient.core.serialization.serializer.record.binary.OVarIntSerializer.readAsLong;

import com.orientechnologies.orient.core.serialization.serializer.record.binary.BytesContainer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.List;
import org.airgraph.model.Dictionary;
import org.airgraph.orient.TypeChange.Link;
import org.jspecify.annotations.Nullable;

/** Changes the vertices of one type in a closed database, one at a time. */
final class VertexEditor {
  /** Bags that become trees here are numbered from this, above those of a load. */
  private static final long FIRST_BAG = 1L << 31;

  private final RawDocument.Declared declared;
  private final long treeFileId;
  private final VertexType type;
  private final ClusterEditor cluster;
  private final LinkTreeEditor tree;
  private RawDocument vertex;
  private int instance;
  private boolean changed;

  VertexEditor(ClosedDatabase database, RawDocument.Declared declared, VertexType type)
      throws IOException {
    this.declared = declared;
    this.type = type;
    cluster = database.cluster(type.clusterName());
    tree = database.tree(type);
    treeFileId = database.treeFileId(type);
    vertex = new RawDocument(declared);
  }

  /** Turns to a stored vertex. */
  void load(int stored) throws IOException {
    byte[] record = cluster.read(stored);
    if (record == null) {
      throw type.edited(stored, "is missing");
    }
    vertex = RawDocument.parse(record, declared);
    instance = stored;
    changed = false;
  }

  /** Turns to a new vertex without properties, which must get the cluster's next position. */
  void create(int next) {
    if (cluster.end() != next) {
      throw type.taken(next);
    }
    vertex = new RawDocument(declared);
    instance = next;
  }

  void setValue(Dictionary dictionary) {
    vertex.set(VertexType.TEXT, new RecordOutput().putSized(dictionary.utf8(instance)));
    double number = dictionary.number(instance);
    if (!Double.isNaN(number)) {
      vertex.set(VertexType.NUMBER, new RecordOutput().putDouble(number));
    }
  }

  /** Adds and removes links. Those of one bag should follow each other. */
  void change(List<Link> links) throws IOException {
    for (int from = 0, to = 1; from < links.size(); to++) {
      if (to == links.size() || links.get(to).slot() != links.get(from).slot()) {
        changeBag(links.get(from).slot(), links.subList(from, to));
        from = to;
      }
    }
  }

  private void changeBag(int slot, List<Link> changes) throws IOException {
    BytesContainer bag = bag(slot);
    if (bag != null && isTree(bag)) {
      long number = treeNumber(slot, bag);
      for (Link link : changes) {
        changeTree(number, link);
      }
      return;
    }
    IntArrayList links = bag == null ? new IntArrayList() : links(slot, bag);
    for (Link link : changes) {
      if (!(link.added() ? links.add(link.target()) : links.rem(link.target()))) {
        throw differs(slot);
      }
    }
    setLinks(slot, links);
  }

  boolean hasLinks() throws IOException {
    for (int slot = 0; slot < type.bags().size(); slot++) {
      BytesContainer bag = bag(slot);
      if (bag != null && (isTree(bag) ? tree.holds(treeNumber(slot, bag)) : size(bag) > 0)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable BytesContainer bag(int slot) {
    return vertex.get(type.bags().get(slot).property());
  }

  private static boolean isTree(BytesContainer bag) {
    return (bag.bytes[0] & RecordOutput.BAG_IS_EMBEDDED) == 0;
  }

  private static int size(BytesContainer bag) {
    return readAsInteger(bag.skip(Byte.BYTES));
  }

  private IntArrayList links(int slot, BytesContainer bag) {
    int target = type.bags().get(slot).target();
    int count = size(bag);
    IntArrayList links = new IntArrayList(count + 1);
    for (int index = 0; index < count; index++) {
      if (readAsInteger(bag) != target) {
        throw differs(slot);
      }
      links.add(readAsInteger(bag));
    }
    return links;
  }

  /** Replaces a bag that lies in the vertex; with too many links it moves to the tree. */
  private void setLinks(int slot, IntArrayList links) throws IOException {
    VertexType.Bag bag = type.bags().get(slot);
    changed = true;
    if (links.isEmpty()) {
      vertex.remove(bag.property());
    } else if (links.size() < OrientRuntime.TREE_THRESHOLD) {
      vertex.set(
          bag.property(),
          new RecordOutput().putBag(bag.target(), links.elements(), 0, links.size()));
    } else {
      long number = FIRST_BAG + (long) instance * type.bags().size() + slot;
      vertex.set(bag.property(), new RecordOutput().putTreeBag(treeFileId, number));
      for (int target : links) {
        changeTree(number, new Link(slot, target, true));
      }
    }
  }

  private long treeNumber(int slot, BytesContainer bag) {
    if ((int) readAsLong(bag.skip(Byte.BYTES)) != treeFileId) {
      throw differs(slot);
    }
    long page = readAsLong(bag);
    return page < 0 ? page : (page << RecordOutput.OFFSET_BITS) + readAsInteger(bag);
  }

  private void changeTree(long bag, Link link) throws IOException {
    int target = type.bags().get(link.slot()).target();
    if (!(link.added()
        ? tree.add(bag, target, link.target())
        : tree.remove(bag, target, link.target()))) {
      throw differs(link.slot());
    }
  }

  private EditedException differs(int slot) {
    return type.edited(instance, "has other edges " + type.bags().get(slot).edgeClass());
  }

  /** Stores the vertex. One of which only trees have changed stays as it is. */
  void save() throws IOException {
    if (instance == cluster.end()) {
      cluster.add(vertex.toRecord());
    } else if (changed) {
      cluster.update(instance, vertex.toRecord());
    }
  }

  void delete() throws IOException {
    cluster.delete(instance);
  }

  /** Hands the remaining changes to the log. */
  void finish() throws IOException {
    cluster.finish();
    tree.finish();
  }
}
