package org.airgraph.loader.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.airgraph.loader.read.SheetRows.Row;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.loader.table.TableBuilder;
import org.airgraph.model.Field.Kind;
import org.airgraph.model.Names;

/** Reads each sheet of an XLSX workbook as a table. */
final class WorkbookReader {
  private static final Pattern DEFAULT_SHEET_NAME =
      Pattern.compile("(?i)(sheet|tabelle|feuil|feuille|hoja|foglio|blad|planilha) ?\\d*");

  private final Input input;
  private final List<EncodedTable> tables = new ArrayList<>();
  private boolean lacksResults;

  private WorkbookReader(Input input) {
    this.input = input;
  }

  static List<EncodedTable> read(Input input) throws IOException {
    try (WorkbookParts book = new WorkbookParts(input)) {
      return new WorkbookReader(input).read(book, book.open());
    }
  }

  private List<EncodedTable> read(WorkbookParts book, WorkbookCells cells) throws IOException {
    String wanted = input.options().table;
    List<String> names = book.sheetNames();
    for (String sheet : names) {
      if (wanted == null || wanted.equals(sheet)) {
        book.readSheet(sheet, xml -> read(sheet, new SheetRows(xml, cells)));
      }
    }
    if (wanted != null && !names.contains(wanted)) {
      throw Names.unknown("sheet of " + input.source(), wanted, names);
    } else if (tables.isEmpty()) {
      throw new NoTableException(input.source(), "its sheets are empty");
    }
    if (lacksResults) {
      input
          .report()
          .warn(
              input.source()
                  + ": its formulas have no stored results, so they are null."
                  + " Open it in a spreadsheet program and save it.");
    }
    boolean unnamed =
        wanted == null
            && tables.size() == 1
            && DEFAULT_SHEET_NAME.matcher(tables.get(0).name()).matches();
    return unnamed ? List.of(tables.get(0).withName(input.tableName())) : tables;
  }

  private void read(String sheet, SheetRows rows) throws XMLStreamException {
    ReadOptions options = input.options();
    List<Row> head = new ArrayList<>();
    for (Row row; head.size() < Header.SAMPLE_ROWS && (row = rows.next()) != null; ) {
      boolean skipped = options.skippedLines != null && row.number() <= options.skippedLines;
      if (!skipped && !row.texts().isEmpty()) {
        head.add(row);
      }
    }
    String source = input.source() + ", sheet " + sheet;
    TableBuilder table = new TableBuilder(sheet, source, List.of());
    int first = 0;
    if (options.labels && !head.isEmpty()) {
      int header = options.skippedLines != null ? 0 : findHeader(head, source);
      head.get(header).texts().forEach(table::addColumn);
      first = header + 1;
    }
    head.subList(first, head.size()).forEach(row -> add(row, table));
    for (Row row; (row = rows.next()) != null; ) {
      add(row, table);
    }
    lacksResults |= rows.lacksResults();
    EncodedTable built = table.build();
    if (!options.exact) {
      built = new Footer(built, row -> false, -1).remove(input.report());
    }
    Header.check(built, options, input.report());
    built = Header.name(built, options, input.report());
    if (!built.columns().isEmpty()) {
      tables.add(built);
    }
  }

  private int findHeader(List<Row> head, String source) {
    int width = head.stream().mapToInt(row -> row.texts().size()).max().orElse(0);
    List<List<String>> grid = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    for (int index = 0; index < head.size(); index++) {
      // The head has no empty rows, but they set titles apart.
      if (index > 0 && head.get(index).number() > head.get(index - 1).number() + 1) {
        grid.add(List.of());
        positions.add(index);
      }
      List<String> texts = new ArrayList<>(head.get(index).texts());
      texts.addAll(Collections.nCopies(width - texts.size(), ""));
      grid.add(texts);
      positions.add(index);
    }
    int found = Header.find(grid);
    int header = positions.get(found);
    Header.reportSkipped(source, grid.subList(0, found), head.get(header).number(), input.report());
    return header;
  }

  private void add(Row row, TableBuilder table) {
    List<String> texts = row.texts();
    while (table.columnCount() < texts.size()) {
      table.addColumn(input.options().labels ? "" : SheetRows.letters(table.columnCount()));
    }
    for (int column = 0; column < texts.size(); column++) {
      if (!texts.get(column).isEmpty()) {
        table.column(column).addText(texts.get(column));
      }
      if (row.decimals().get(column)) {
        table.column(column).declare(Kind.DECIMAL);
      }
    }
    if (!texts.isEmpty()) {
      table.endRow();
    }
  }
}
