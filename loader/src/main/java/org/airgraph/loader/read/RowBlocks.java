package org.airgraph.loader.read;

import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.airgraph.loader.table.ColumnBuilder;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.TextBlock;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows in blocks. While the parser fills one, other threads encode the one before.
 *
 * <p>Copying cell by cell would take as long as parsing. So a block copies whatever the parser
 * reads into its buffer, and a cell that the parser then points out there is only noted.
 */
final class RowBlocks {
  private final List<ColumnBuilder> columns;
  private final long textLength;
  private TextBlock filling;
  private TextBlock spare;
  private @Nullable ForkJoinTask<?> encoding;

  private char[] buffer = {};
  private int bufferEnd;

  /** No cell that is still to come starts in the buffer before this. */
  private int parsed;

  /** What to add to a place in the buffer to find it in the block. */
  private int shift;

  /** Prepares for a text of about {@code textLength} characters, which is 0 if unknown. */
  RowBlocks(List<String> names, long textLength) {
    this.textLength = textLength;
    columns = names.stream().map(ColumnBuilder::new).toList();
    filling = new TextBlock(names.size());
    spare = new TextBlock(names.size());
  }

  /** Takes text that the parser has read in behind what it had not yet used. */
  void mirror(char[] parserBuffer, int from, int to) {
    buffer = parserBuffer;
    bufferEnd = to;
    parsed = 0;
    shift = filling.append(parserBuffer, from, to - from) - from;
  }

  /**
   * Takes a cell of the current row.
   *
   * @param changed whether the parser may have changed it in its buffer, to remove quotes
   */
  void add(int column, char[] text, int start, int length, boolean changed) {
    if (text != buffer) {
      addCopy(column, text, start, length);
      return;
    }
    if (changed) {
      filling.overwrite(start + shift, text, start, length);
    }
    filling.setCell(column, start + shift, length);
    parsed = start + length;
  }

  /** For the parser that allows spaces around quotes, which builds each cell elsewhere. */
  private void addCopy(int column, char[] text, int start, int length) {
    filling.setCell(column, filling.append(text, start, length), length);
  }

  void addEmpty(int column) {
    filling.setCell(column, 0, 0);
  }

  /** Ends a row; one that is kept has a cell in every column. */
  void endRow(boolean keep) {
    if (keep) {
      filling.endRow();
    }
    if (filling.isFull()) {
      if (encoding == null) {
        long rows = filling.rowsIn(textLength);
        columns.forEach(column -> column.expect(rows + rows / 16));
      }
      awaitEncoding();
      TextBlock full = filling;
      filling = spare;
      spare = full;
      shift = filling.append(buffer, parsed, bufferEnd - parsed) - parsed;
      encoding = ForkJoinTask.adapt(() -> full.drainTo(columns)).fork();
    }
  }

  List<EncodedColumn> build() {
    awaitEncoding();
    filling.drainTo(columns);
    return columns.stream().map(ColumnBuilder::build).toList();
  }

  private void awaitEncoding() {
    if (encoding != null) {
      encoding.join();
    }
  }
}
