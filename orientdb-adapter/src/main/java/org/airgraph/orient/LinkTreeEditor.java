package org.airgraph.orient;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds and removes links in the tree of one cluster of a closed database. As in OrientDB, nodes
 * split and are never joined.
 */
final class LinkTreeEditor {
  /** A leaf this small has its holes closed: OrientDB could not split one that they fill. */
  private static final int FEW_ENTRIES = 64;

  /**
   * A place on the way from the root to a key.
   *
   * @param index of the key, or where it would go; in an inner node, of the child
   */
  private record Place(@Nullable Place parent, int page, int index, boolean found) {}

  private final PageEditor pages;
  private long linkCount;
  private int lastPage;
  private int lastLeaf = TreeNode.NONE;

  LinkTreeEditor(PageEditor pages) throws IOException {
    this.pages = pages;
    linkCount = pages.read(0).getLong(TreeNode.LINK_COUNT);
    lastPage = pages.read(0).getInt(TreeNode.LAST_PAGE);
  }

  /** False if the bag has the link already. */
  boolean add(long bag, int type, int instance) throws IOException {
    Place place = find(bag, type, instance);
    if (!place.found) {
      byte[] entry = new byte[TreeNode.LONGEST_ENTRY];
      int length = TreeNode.leafEntry(entry, bag, type, instance);
      insert(place, Arrays.copyOf(entry, length));
      linkCount++;
    }
    return !place.found;
  }

  /** False if the bag lacks the link. */
  boolean remove(long bag, int type, int instance) throws IOException {
    Place place = find(bag, type, instance);
    if (place.found) {
      TreeNode leaf = edit(place.page);
      leaf.remove(place.index);
      if (leaf.size() < FEW_ENTRIES) {
        leaf.fill(leaf.entries());
      }
      linkCount--;
    }
    return place.found;
  }

  /** Whether a bag has any link. */
  boolean holds(long bag) throws IOException {
    long[] start = {bag, -1, -1};
    // The leaf that was changed last mostly tells, and is at hand.
    if (lastLeaf != TreeNode.NONE && startsBag(new TreeNode(pages.read(lastLeaf)), start)) {
      return true;
    }
    TreeNode leaf = new TreeNode(pages.read(find(start).page));
    while (-leaf.find(start) - 1 == leaf.size() && leaf.rightSibling() != TreeNode.NONE) {
      int next = leaf.rightSibling();
      pages.trim();
      leaf = new TreeNode(pages.read(next));
    }
    return startsBag(leaf, start);
  }

  private static boolean startsBag(TreeNode node, long[] start) {
    int index = -node.find(start) - 1;
    return node.isLeaf() && index < node.size() && node.bag(index) == start[0];
  }

  private Place find(long... key) throws IOException {
    pages.trim();
    Place place = null;
    for (int page = TreeNode.ROOT; ; ) {
      TreeNode node = new TreeNode(pages.read(page));
      int found = node.find(key);
      if (node.isLeaf()) {
        lastLeaf = page;
        return new Place(place, page, found < 0 ? -found - 1 : found, found >= 0);
      }
      place = new Place(place, page, Math.abs(found + 1), false);
      page = node.child(place.index);
    }
  }

  private void insert(Place place, byte[] entry) throws IOException {
    TreeNode node = edit(place.page);
    if (node.room() < entry.length) {
      List<byte[]> entries = node.entries();
      node.fill(entries);
      if (node.room() < PageFile.SPARE_BYTES) {
        entries.add(place.index, entry);
        split(place, entries);
        return;
      }
    }
    node.insert(place.index, entry, entry.length);
  }

  private void split(Place place, List<byte[]> entries) throws IOException {
    TreeNode node = edit(place.page);
    boolean leaf = node.isLeaf();
    int half = entries.size() / 2;
    Place parent = place.parent;
    // The root keeps its page, so both of its halves move.
    int left = parent == null ? create(leaf) : place.page;
    int right = create(leaf);
    edit(left).fill(entries.subList(0, half));
    edit(right).fill(entries.subList(leaf ? half : half + 1, entries.size()));
    if (leaf) {
      chain(right, node.rightSibling());
      chain(left, right);
    }
    byte[] separator = TreeNode.innerEntry(left, right, TreeNode.keyOf(entries.get(half), leaf));
    if (parent == null) {
      node.init(false).fill(List.of(separator));
      return;
    }
    if (parent.index < edit(parent.page).size()) {
      edit(parent.page).setLeftChild(parent.index, right);
    }
    insert(parent, separator);
  }

  private void chain(int left, int right) throws IOException {
    edit(left).setRightSibling(right);
    if (right != TreeNode.NONE) {
      edit(right).setLeftSibling(left);
    }
  }

  private int create(boolean leaf) throws IOException {
    new TreeNode(pages.create(++lastPage)).init(leaf);
    return lastPage;
  }

  private TreeNode edit(int page) throws IOException {
    return new TreeNode(pages.edit(page));
  }

  /** Hands the remaining changes to the log. */
  void finish() throws IOException {
    pages.edit(0).putLong(TreeNode.LINK_COUNT, linkCount).putInt(TreeNode.LAST_PAGE, lastPage);
    pages.finish();
  }
}
