package org.airgraph.orient;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Splits of inner nodes. A real tree needs millions of links for one, so here a full inner node has
 * a leaf for each bag, of which only one exists.
 */
class LinkTreeEditorTest {
  private static final long FIRST_BAG = 1L << 40;
  private static final int TYPE = 68;
  private static final int LEAF = 2;
  private static final int BELOW_ROOT = 3;
  private static final int FIRST_ABSENT = 1_000_000;
  private static final int LINKS = 12_000;

  @TempDir Path folder;

  /** In the tree's order, each link's instance and each absent leaf's page. */
  private final List<Integer> found = new ArrayList<>();

  private final List<Integer> leaves = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"true, 0", "true, 0.5", "true, 1", "false, 0", "false, 0.5", "false, 1"})
  void aFullInnerNodeSplitsAndKeepsItsChildrenInOrder(boolean isRoot, double place)
      throws IOException {
    Path database = Files.createDirectory(folder.resolve(EmbeddedStore.DATABASE));
    Files.write(database.resolve("data.iv"), new byte[1]);
    Path file = Files.createFile(database.resolve("tree.grb"));
    int room = new TreeNode(PageFile.newPage()).init(false).room();
    int separators = room / (separator(0, 0, 0).length + Integer.BYTES);
    int real = (int) (separators * place);
    write(file, isRoot, separators, real);
    List<Integer> links = IntStream.range(0, LINKS).boxed().toList();
    List<Integer> shuffled = new ArrayList<>(links);
    Collections.shuffle(shuffled, new Random(1));

    try (PageLog log = new PageLog(folder)) {
      LinkTreeEditor tree = new LinkTreeEditor(new PageEditor(file, log));
      for (int link : shuffled) {
        tree.add(FIRST_BAG + real, TYPE, link);
      }
      tree.finish();
      log.prepare(() -> Long.MAX_VALUE);
    }
    PageLog.commit(folder);

    List<Integer> expected = new ArrayList<>();
    IntStream.rangeClosed(0, isRoot ? separators : separators + 1)
        .forEach(bag -> expected.addAll(bag == real ? links : List.of(FIRST_ABSENT + bag)));
    try (PageLog log = new PageLog(folder);
        PageEditor pages = new PageEditor(file, log)) {
      assertThat(new TreeNode(pages.read(TreeNode.ROOT)).size()).isEqualTo(isRoot ? 1 : 2);
      walk(pages, TreeNode.ROOT);
      assertThat(found).isEqualTo(expected);
      for (int at = 1; at < leaves.size(); at++) {
        assertThat(new TreeNode(pages.read(leaves.get(at - 1))).rightSibling())
            .isEqualTo(leaves.get(at));
      }
      LinkTreeEditor tree = new LinkTreeEditor(pages);
      for (int link : links) {
        assertThat(tree.add(FIRST_BAG + real, TYPE, link)).isFalse();
      }
    }
  }

  private static void write(Path path, boolean isRoot, int separators, int real)
      throws IOException {
    try (PageFile file = new PageFile(path)) {
      TreeNode node = new TreeNode(file.page());
      node.init(true);
      file.write(LEAF);
      node.init(false)
          .fill(
              IntStream.rangeClosed(1, separators)
                  .mapToObj(bag -> separator(leafOf(bag - 1, real), leafOf(bag, real), bag))
                  .toList());
      file.write(isRoot ? TreeNode.ROOT : BELOW_ROOT);
      if (!isRoot) {
        int last = separators + 1;
        node.init(false).fill(List.of(separator(BELOW_ROOT, FIRST_ABSENT + last, last)));
        file.write(TreeNode.ROOT);
      }
      file.page().putInt(TreeNode.LAST_PAGE, isRoot ? LEAF : BELOW_ROOT);
      file.write(0);
    }
  }

  private static int leafOf(int bag, int real) {
    return bag == real ? LEAF : FIRST_ABSENT + bag;
  }

  private static byte[] separator(int left, int right, int bag) {
    byte[] entry = new byte[TreeNode.LONGEST_ENTRY];
    TreeNode.leafEntry(entry, FIRST_BAG + bag, TYPE, 0);
    return TreeNode.innerEntry(left, right, TreeNode.keyOf(entry, true));
  }

  private void walk(PageEditor pages, int page) throws IOException {
    if (page >= FIRST_ABSENT) {
      found.add(page);
      return;
    }
    TreeNode node = new TreeNode(pages.read(page));
    if (node.isLeaf()) {
      leaves.add(page);
      long bag = node.bag(0);
      IntStream.range(0, LINKS)
          .filter(link -> node.find(new long[] {bag, TYPE, link}) >= 0)
          .forEach(found::add);
      return;
    }
    List<byte[]> entries = node.entries();
    for (int index = 0; index < entries.size(); index++) {
      // OrientDB follows an entry's right child, which the editor reads only in the last.
      byte[] key = TreeNode.keyOf(entries.get(index), false);
      assertThat(entries.get(index))
          .isEqualTo(TreeNode.innerEntry(node.child(index), node.child(index + 1), key));
    }
    for (int index = 0; index <= node.size(); index++) {
      walk(pages, node.child(index));
    }
  }
}
