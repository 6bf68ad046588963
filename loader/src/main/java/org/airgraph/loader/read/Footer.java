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

  private boolean mayBelong(int row) {
    return isWorded(row) && (isAlone(row) || (ragged.test(row) && words(row) > 2) || opens(row));
  }

  private boolean opens(int row) {
    String text = cell(row, 0);
    if (COUNT.matcher(text).matches()) {
      return table.columns().size() == 1 || isAlone(row);
    }
    if (LABELLED.matcher(text).lookingAt()) {
      return ragged.test(row)
          || isBelowNumbers(row)
          || (isAlone(row) && row > 0 && IntStream.range(0, row).noneMatch(this::isAlone));
    }
    if (!ragged.test(row)) {
      return isAlone(row) && words(row) > 2 && isBelowNumbers(row);
    }
    return TotalsRow.isLabel(text)
        || (words(row) > 1 && isBelowNumbers(row))
        || (isAlone(row) && (row == afterGap || words(row) >= SENTENCE_WORDS));
  }

  /** Whether the row has nothing but a first cell, and could have more. */
  private boolean isAlone(int row) {
    int width = table.columns().size();
    return width > 1 && IntStream.range(1, width).allMatch(column -> cell(row, column).isEmpty());
  }

  private boolean isWorded(int row) {
    return !NUMERIC.matcher(cell(row, 0)).matches();
  }

  /** Whether the first column holds numbers or dates, judging by its first rows. */
  private boolean isBelowNumbers(int row) {
    return row > 0
        && !cell(0, 0).isEmpty()
        && IntStream.range(0, Math.min(row, Header.SAMPLE_ROWS))
            .noneMatch(above -> isWorded(above) && !TotalsRow.isLabel(cell(above, 0)));
  }

  private int words(int row) {
    return cell(row, 0).split(" +", SENTENCE_WORDS).length;
  }

  private String cell(int row, int column) {
    EncodedColumn cells = table.columns().get(column);
    int code = cells.codes().get(row);
    return code == Codes.NULL ? "" : cells.dictionary().text(code);
  }
}
