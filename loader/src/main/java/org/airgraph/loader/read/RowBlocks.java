package org.airgraph.loader.read;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.loader.table.CharBatch;
import org.airgraph.loader.table.ColumnBuilder;
import org.airgraph.loader.table.EncodedColumn;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows of text in blocks. While the reader fills one block, other threads encode the one
 * before, a column each.
 */
final class RowBlocks {
  private static final int BLOCK_CELLS = 1 << 16;
  private static final int BLOCK_CHARS = 1 << 23;

  /** Even a very wide table gets batches that are worth fetching a dictionary for. */
  private static final int FEWEST_ROWS = 512;

  private final List<ColumnBuilder> columns;
  private final int blockRows;
  private CharBatch[] filling;
  private CharBatch[] spare;
  private @Nullable ForkJoinTask<?> encoding;
  private long chars;

  RowBlocks(List<String> names) {
    columns = names.stream().map(ColumnBuilder::new).toList();
    blockRows = Math.max(FEWEST_ROWS, BLOCK_CELLS / names.size());
    filling = Stream.generate(CharBatch::new).limit(names.size()).toArray(CharBatch[]::new);
    spare = Stream.generate(CharBatch::new).limit(names.size()).toArray(CharBatch[]::new);
  }

  void add(int column, char[] text, int start, int length) {
    filling[column].add(text, start, length);
    chars += length;
  }

  /** Takes back the first {@code cellCount} cells, which are all that the current row has. */
  void dropRow(int cellCount) {
    for (int column = 0; column < cellCount; column++) {
      filling[column].removeLast();
    }
  }

  /** Ends a row that has a cell in every column. */
  void endRow() {
    if (filling[0].size() == blockRows || chars > BLOCK_CHARS) {
      awaitEncoding();
      CharBatch[] full = filling;
      filling = spare;
      spare = full;
      chars = 0;
      encoding = ForkJoinTask.adapt(() -> encode(full)).fork();
    }
  }

  List<EncodedColumn> build() {
    awaitEncoding();
    encode(filling);
    return columns.stream().map(ColumnBuilder::build).toList();
  }

  private void awaitEncoding() {
    if (encoding != null) {
      encoding.join();
    }
  }

  private void encode(CharBatch[] block) {
    IntStream.range(0, block.length).parallel().forEach(c -> columns.get(c).addTexts(block[c]));
    Arrays.stream(block).forEach(CharBatch::clear);
  }
}
