package org.airgraph.loader.read;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.loader.type.TotalsRow;
import org.airgraph.model.Codes;

/**
 * The last rows of a raw table that are no records: a source, notes, a count of rows. A row that
 * could as well be a record, whole or cut off, is never taken for one of them.
 */
final class Footer {
  static final int MAX_ROWS = 50;

  private static final Pattern COUNT =
      Pattern.compile("(?i)\\(\\d+ (rows?|row\\(s\\))( affected)?\\)|\\d+ rows? selected\\.?");
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?i)[#*†]+ |```|©|copyright |((data )?source|(foot)?note|quelle|fuente|fonte)s? ?:"
              + "|(last )?(updated|generated|exported|downloaded)( on | by | at | from |:)");
  private static final Pattern NUMERIC = Pattern.compile("[\\d.,:/ TZ+-]*");

  /** Names seldom have this many words. */
  private static final int SENTENCE_WORDS = 5;

  private static final int SAMPLE_ROWS = 1000;

  private final EncodedTable table;
  private final IntPredicate ragged;
  private final int afterGap;

  /**
   * Looks at a table.
   *
   * @param ragged the rows that had too few or too many cells
   * @param afterGap the row below the only empty line, or -1
   */
  Footer(EncodedTable table, IntPredicate ragged, int afterGap) {
    this.table = table;
    this.ragged = ragged;
    this.afterGap = afterGap;
  }

  /** The table without its footer, which the report quotes. */
  EncodedTable remove(LoadReport report) {
    int end = table.rowCount();
    int start = end;
    int highest = table.columns().isEmpty() ? end : Math.max(0, end - MAX_ROWS);
    for (int row = end - 1; row >= highest && mayBelong(row); row--) {
      start = opens(row) ? row : start;
    }
    if (start == end) {
      return table;
    }
    List<String> texts =
        IntStream.range(start, end)
            .mapToObj(row -> "'" + LoadReport.shorten(cell(row, 0)) + "'")
            .toList();
    report.note(
        "%s: left out %s below the table: %s."
            .formatted(
                table.source(),
                texts.size() == 1 ? "the line" : texts.size() + " lines",
                LoadReport.some(texts, 3)));
    return table.firstRows(start);
  }

  /** A short first cell in a complete row is a record with gaps, even below a remark. */
  private boolean mayBelong(int row) {
    boolean remark =
        words(row) > 2 ? isAlone(row) || ragged.test(row) : isAlone(row) && ragged.test(row);
    return isWorded(row) && (remark || opens(row));
  }

  private boolean opens(int row) {
    String text = cell(row, 0);
    if (COUNT.matcher(text).matches()) {
      return table.columns().size() == 1 || isAlone(row);
    }
    if (isLabelled(row)) {
      return ragged.test(row)
          || isBelowNumbers(row)
          || (isAlone(row) && row > 0 && !resemblesRecords(row));
    }
    if (!ragged.test(row)) {
      return isAlone(row) && words(row) > 2 && isBelowNumbers(row);
    }
    return TotalsRow.isLabel(text)
        || (words(row) > 1 && isBelowNumbers(row))
        || (isAlone(row) && (row == afterGap || isSentence(row)));
  }

  private boolean isLabelled(int row) {
    return LABELLED.matcher(cell(row, 0)).lookingAt();
  }

  /** Whether records, too, have only a first cell, or one that starts like a remark. */
  private boolean resemblesRecords(int row) {
    return recordsAbove(row).anyMatch(above -> isAlone(above) || isLabelled(above));
  }

  /** Below titles or free text, a sentence may well be a record that was cut off. */
  private boolean isSentence(int row) {
    return words(row) >= SENTENCE_WORDS
        && words(row) > 2 * recordsAbove(row).map(this::words).max().orElse(words(row));
  }

  /** The first rows, and evenly spread ones down to the last that is no remark. */
  private IntStream recordsAbove(int row) {
    int end = row;
    while (end > Math.max(1, row - MAX_ROWS) && isRemark(end - 1)) {
      end--;
    }
    return IntStream.concat(
        IntStream.range(0, Math.min(end, SAMPLE_ROWS)),
        IntStream.iterate(
            end - 1, above -> above >= SAMPLE_ROWS, above -> above - 1 - row / SAMPLE_ROWS));
  }

  private boolean isRemark(int row) {
    return ragged.test(row) || isLabelled(row);
  }

  /** Whether the row has nothing but a first cell, and could have more. */
  private boolean isAlone(int row) {
    int width = table.columns().size();
    return width > 1 && IntStream.range(1, width).allMatch(column -> cell(row, column).isEmpty());
  }

  private boolean isWorded(int row) {
    return !NUMERIC.matcher(cell(row, 0)).matches();
  }

  /** Whether the first column holds numbers or dates. */
  private boolean isBelowNumbers(int row) {
    return row > 0
        && !cell(0, 0).isEmpty()
        && recordsAbove(row)
            .noneMatch(above -> isWorded(above) && !TotalsRow.isLabel(cell(above, 0)));
  }

  private int words(int row) {
    return cell(row, 0).split(" +", -1).length;
  }

  private String cell(int row, int column) {
    EncodedColumn cells = table.columns().get(column);
    int code = cells.codes().get(row);
    return code == Codes.NULL ? "" : cells.dictionary().text(code);
  }
}
