package org.airgraph.loader.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;
import org.jspecify.annotations.Nullable;

/** Takes the cells of a delimited text straight from the parser's buffer, and checks each row. */
final class CsvRecords extends CsvCallbackHandler<Boolean> {
  private static final char[] EMPTY = {};
  private static final int RECORDS_PER_CALL = 256;

  private final String source;
  private final ReadOptions options;
  private final char delimiter;
  private final BooleanSupplier inputEnded;
  private final List<String> firstRow = new ArrayList<>();
  private @Nullable RowBlocks blocks;
  private int width;
  private int namedWidth;

  private int recordCount;
  private long line = 1;
  private int cellCount;
  private boolean hasContent;
  private boolean overflows;
  private boolean unclosed;

  /**
   * Prepares to read a text that ends in a line end.
   *
   * @param inputEnded whether the parser has asked for more than there is, as it only does within a
   *     record when a quote is still open
   */
  CsvRecords(String source, ReadOptions options, char delimiter, BooleanSupplier inputEnded) {
    this.source = source;
    this.options = options;
    this.delimiter = delimiter;
    this.inputEnded = inputEnded;
  }

  /** The line on which the current record starts. */
  long line() {
    return line;
  }

  /** Whether the text ended inside quotes, which makes the table worthless. */
  boolean isUnclosed() {
    return unclosed;
  }

  EncodedTable table(String name) {
    if (blocks == null) {
      throw new NoTableException(source, "it is empty");
    }
    List<EncodedColumn> columns = blocks.build();
    return new EncodedTable(name, source, columns.get(0).codes().size(), columns);
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = unclosed ? line : startingLine;
    cellCount = 0;
    hasContent = false;
    overflows = false;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    int start = offset;
    int end = offset + length;
    if (!quoted) {
      while (start < end && isSpace(buffer[start])) {
        start++;
      }
      while (start < end && isSpace(buffer[end - 1])) {
        end--;
      }
    }
    hasContent |= start < end;
    if (blocks == null) {
      addToFirstRow(new String(buffer, start, end - start));
    } else if (cellCount < width) {
      blocks.add(cellCount, buffer, start, end - start);
    } else {
      overflows |= start < end;
    }
    cellCount++;
  }

  private static boolean isSpace(char letter) {
    return letter <= ' ' && (letter == ' ' || letter == '\t');
  }

  private void addToFirstRow(String cell) {
    if (firstRow.size() == Header.MAX_COLUMNS) {
      throw Input.error(source, line, "more than " + Header.MAX_COLUMNS + " columns, the limit.");
    }
    firstRow.add(cell);
  }

  @Override
  protected @Nullable Boolean buildRecord() {
    if (inputEnded.getAsBoolean() && hasContent) {
      unclosed = true;
    } else if (blocks == null) {
      start();
    } else if (hasContent || (options.exact && cellCount > 1)) {
      endRow(blocks);
    } else {
      blocks.dropRow(Math.min(cellCount, width));
    }
    // Given no record, the parser goes on to the next. It has to return now and then: a loop that
    // never does keeps calling code that the JIT compiler has discarded, through the interpreter.
    return ++recordCount % RECORDS_PER_CALL == 0 ? true : null;
  }

  private void start() {
    if (!hasContent) {
      firstRow.clear();
      return;
    }
    if (firstRow.stream().anyMatch(cell -> cell.indexOf('\0') >= 0)) {
      throw Input.error(
          source,
          line,
          "zero bytes, as in a binary file or in UTF-16. If it is text, try --encoding UTF-16LE.");
    }
    width = firstRow.size();
    namedWidth = options.exact ? 0 : Header.extent(firstRow);
    if (options.labels) {
      blocks = new RowBlocks(firstRow);
      return;
    }
    blocks =
        new RowBlocks(
            IntStream.rangeClosed(1, width)
                .mapToObj(n -> (options.exact ? "@" : "column") + n)
                .toList());
    for (int column = 0; column < width; column++) {
      blocks.add(column, firstRow.get(column).toCharArray(), 0, firstRow.get(column).length());
    }
    blocks.endRow();
  }

  private void endRow(RowBlocks rows) {
    if (overflows || cellCount < namedWidth) {
      String shown = delimiter == '\t' ? "tab" : "'" + delimiter + "'";
      throw Input.error(
          source,
          line,
          "the row has %d %s, but the header has %d. %s"
              .formatted(
                  cellCount,
                  cellCount == 1 ? "cell" : "cells",
                  width,
                  overflows
                      ? "Put quotes around cells that hold a " + shown + ", or give --delimiter."
                      : "Complete the row or remove it."));
    }
    for (int column = cellCount; column < width; column++) {
      rows.add(column, EMPTY, 0, 0);
    }
    rows.endRow();
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cellCount;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
