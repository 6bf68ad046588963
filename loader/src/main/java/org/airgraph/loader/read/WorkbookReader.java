package org.airgraph.loader.read;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.loader.table.TableBuilder;
import org.airgraph.model.Field.Kind;
import org.airgraph.model.Names;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

/** Reads each sheet of an XLSX workbook as a table. */
final class WorkbookReader {
  private static final Pattern DEFAULT_SHEET_NAME =
      Pattern.compile("(?i)(sheet|tabelle|feuil|feuille|hoja|foglio|blad|planilha) ?\\d*");

  private final Input input;
  private final WorkbookCells cells;
  private int formulas;
  private int results;

  private WorkbookReader(Input input, WorkbookCells cells) {
    this.input = input;
    this.cells = cells;
  }

  static List<EncodedTable> read(Input input) throws IOException {
    ReadingOptions withFormats = new ReadingOptions(checkArchive(input), false);
    try (ReadableWorkbook book = new ReadableWorkbook(input.file().toFile(), withFormats)) {
      return new WorkbookReader(input, new WorkbookCells(book.isDate1904()))
          .read(book.getSheets().toList());
    }
  }

  /** Refuses a zip bomb before anything is parsed, and returns whether there are cell styles. */
  private static boolean checkArchive(Input input) throws IOException {
    try (ZipFile zip = new ZipFile(input.file().toFile())) {
      List<? extends ZipEntry> entries = Collections.list(zip.entries());
      if (entries.stream().mapToDouble(ZipEntry::getSize).sum() > input.expansionLimit()) {
        throw input.bomb();
      }
      for (ZipEntry entry : entries) {
        try (InputStream content = zip.getInputStream(entry)) {
          if (IOUtils.skip(content, entry.getSize() + 1) > entry.getSize()) {
            throw input.error("its part " + entry.getName() + " is larger than it claims to be.");
          }
        }
      }
      return entries.stream().anyMatch(e -> e.getName().toLowerCase(Locale.ROOT).contains("style"));
    } catch (ZipException notZip) {
      throw input.error(
          "it is not an XLSX workbook, or is damaged or protected by a password."
              + " Save it again as .xlsx.");
    }
  }

  private List<EncodedTable> read(List<Sheet> sheets) throws IOException {
    String wanted = input.options().table;
    List<EncodedTable> tables = new ArrayList<>();
    for (Sheet sheet : sheets) {
      if (wanted == null || wanted.equals(sheet.getName())) {
        try (Stream<Row> rows = sheet.openStream()) {
          EncodedTable table = read(sheet.getName(), rows.iterator());
          if (!table.columns().isEmpty()) {
            tables.add(table);
          }
        }
      }
    }
    List<String> names = sheets.stream().map(Sheet::getName).toList();
    if (wanted != null && !names.contains(wanted)) {
      throw Names.unknown("sheet of " + input.source(), wanted, names);
    } else if (tables.isEmpty()) {
      throw new NoTableException(input.source(), "its sheets are empty");
    }
    if (formulas > 0 && results == 0) {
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

  private EncodedTable read(String sheet, Iterator<Row> rows) {
    ReadOptions options = input.options();
    List<Row> head = new ArrayList<>();
    while (head.size() < Header.SAMPLE_ROWS && rows.hasNext()) {
      Row row = rows.next();
      boolean skipped = options.skippedLines != null && row.getRowNum() <= options.skippedLines;
      if (!skipped && (!head.isEmpty() || !isBlank(row))) {
        head.add(row);
      }
    }
    String source = input.source() + ", sheet " + sheet;
    TableBuilder table = new TableBuilder(sheet, source, List.of());
    int first = 0;
    if (options.labels && !head.isEmpty()) {
      int header = options.skippedLines != null ? 0 : findHeader(head, source);
      List<String> names = texts(head.get(header), head.get(header).getCellCount());
      names.subList(0, Header.extent(names)).forEach(table::addColumn);
      first = header + 1;
    }
    head.subList(first, head.size()).forEach(row -> add(row, table));
    rows.forEachRemaining(row -> add(row, table));
    EncodedTable built = table.build();
    Header.check(built, options, input.report());
    return Header.name(built, options, input.report());
  }

  private int findHeader(List<Row> head, String source) {
    int width = head.stream().mapToInt(Row::getCellCount).max().orElse(0);
    List<List<String>> grid = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    for (int index = 0; index < head.size(); index++) {
      // A sheet leaves out its empty rows, but they set titles apart.
      if (index > 0 && head.get(index).getRowNum() > head.get(index - 1).getRowNum() + 1) {
        grid.add(List.of());
        positions.add(index);
      }
      grid.add(texts(head.get(index), width));
      positions.add(index);
    }
    int found = Header.find(grid);
    int header = positions.get(found);
    Header.reportSkipped(
        source, grid.subList(0, found), head.get(header).getRowNum(), input.report());
    return header;
  }

  private List<String> texts(Row row, int width) {
    return IntStream.range(0, width)
        .mapToObj(index -> index < row.getCellCount() ? cells.text(row.getCell(index)) : "")
        .toList();
  }

  private boolean isBlank(Row row) {
    return Header.filled(texts(row, row.getCellCount())) == 0;
  }

  private void add(Row row, TableBuilder table) {
    boolean blank = true;
    for (Cell cell : row) {
      String text = cells.text(cell);
      if (cell != null && cell.getType() == CellType.FORMULA) {
        formulas++;
        results += text.isEmpty() ? 0 : 1;
      }
      if (text.isEmpty()) {
        continue;
      }
      int index = cell.getColumnIndex();
      while (table.columnCount() <= index) {
        table.addColumn(input.options().labels ? "" : letters(table.columnCount()));
      }
      table.column(index).addText(text);
      if (cell.getValue() instanceof BigDecimal && text.indexOf('.') >= 0) {
        table.column(index).declare(Kind.DECIMAL);
      }
      blank = false;
    }
    if (!blank) {
      table.endRow();
    }
  }

  private static String letters(int column) {
    String address = new CellAddress(0, column).toString();
    return address.substring(0, address.length() - 1);
  }
}
