package org.airgraph.loader.read;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one sheet from its XML. */
final class SheetRows {
  private static final int MAX_COLUMNS = 16_384;
  private static final int LETTERS = 26;

  /**
   * The texts of a row up to its last cell that is not blank.
   *
   * @param number as the spreadsheet shows it, from 1
   * @param decimals the columns that hold a number with a decimal point
   */
  record Row(int number, List<String> texts, BitSet decimals) {}

  private final XMLStreamReader xml;
  private final WorkbookCells cells;
  private int number;
  private boolean hasFormulas;
  private boolean hasResults;

  SheetRows(XMLStreamReader xml, WorkbookCells cells) {
    this.xml = xml;
    this.cells = cells;
  }

  /** Whether the rows so far have formulas, but not one stored result. */
  boolean lacksResults() {
    return hasFormulas && !hasResults;
  }

  /** The next row that the sheet stores, or null after the last. */
  @Nullable Row next() throws XMLStreamException {
    if (!reaches("row", "sheetData")) {
      return null;
    }
    String given = Xml.attribute(xml, "r");
    number = given.isEmpty() ? number + 1 : Integer.parseInt(given);
    Row row = new Row(number, new ArrayList<>(), new BitSet());
    for (int column = 0; reaches("c", "row"); column++) {
      String address = Xml.attribute(xml, "r");
      column = address.isEmpty() ? column : column(address);
      if (column < 0 || column >= MAX_COLUMNS) {
        throw new XMLStreamException("a cell lies outside the sheet.", xml.getLocation());
      }
      readCell(column, row);
    }
    return row;
  }

  private void readCell(int column, Row row) throws XMLStreamException {
    String type = Xml.attribute(xml, "t");
    String style = Xml.attribute(xml, "s");
    String stored = "";
    boolean formula = false;
    while (!(xml.next() == XMLStreamReader.END_ELEMENT && xml.getLocalName().equals("c"))) {
      if (xml.isStartElement()) {
        switch (xml.getLocalName()) {
          case "v" -> stored = xml.getElementText();
          case "is" -> stored = WorkbookParts.richText(xml);
          case "f" -> formula = true;
          default -> {}
        }
      }
    }
    hasFormulas |= formula;
    hasResults |= formula && (!stored.isEmpty() || type.equals("str"));
    String text = stored.isEmpty() ? "" : cells.text(type, style, stored);
    if (!text.isEmpty()) {
      while (row.texts.size() <= column) {
        row.texts.add("");
      }
      row.texts.set(column, text);
      if (WorkbookCells.isNumber(type) && text.indexOf('.') >= 0) {
        row.decimals.set(column);
      }
    }
  }

  /** Moves to the next start tag of one name, unless the end tag of another comes first. */
  private boolean reaches(String start, String end) throws XMLStreamException {
    while (!(xml.isEndElement() && xml.getLocalName().equals(end)) && xml.hasNext()) {
      if (xml.next() == XMLStreamReader.START_ELEMENT && xml.getLocalName().equals(start)) {
        return true;
      }
    }
    return false;
  }

  /** The column, from 0, of an address such as {@code AB12}. */
  private static int column(String address) {
    int column = 0;
    for (int at = 0; at < address.length() && address.charAt(at) >= 'A'; at++) {
      int letter = Character.toUpperCase(address.charAt(at)) - 'A' + 1;
      column = Math.min(MAX_COLUMNS + 1, LETTERS * column + letter);
    }
    return column - 1;
  }

  /** The letters of a column, from 0. */
  static String letters(int column) {
    return (column < LETTERS ? "" : letters(column / LETTERS - 1))
        + (char) ('A' + column % LETTERS);
  }
}
