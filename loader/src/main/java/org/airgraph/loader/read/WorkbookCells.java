package org.airgraph.loader.read;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.airgraph.model.Literals;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** The texts of a workbook's cells. A date is stored as a number, which only its format tells. */
final class WorkbookCells {
  private enum Shape {
    NUMBER,
    ZERO_PADDED,
    DATE,
    TIME,
    TIMESTAMP
  }

  /** Quoted text, escaped and padding characters, and brackets other than those of a duration. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|e[+-]|am/pm");

  /** How a workbook stores a character that XML cannot hold, most often a carriage return. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** Spreadsheets show 15 digits; those after them are noise from binary arithmetic. */
  private static final MathContext SHOWN = new MathContext(15);

  private static final int DAYS_FROM_1900_TO_1904 = 1462;
  private static final int YEAR_10000 = 2_958_466;

  /** The 29th of February 1900, which only spreadsheets have. */
  private static final int FALSE_LEAP_DAY = 60;

  private final boolean from1904;
  private final Map<Integer, Shape> shapes = new HashMap<>();

  WorkbookCells(boolean from1904) {
    this.from1904 = from1904;
  }

  /** The text of a cell, or of its formula's result; empty for a blank one. */
  String text(@Nullable Cell cell) {
    Object value = cell == null ? null : cell.getValue();
    if (cell == null || value == null) {
      return "";
    } else if (value instanceof BigDecimal number) {
      return text(number, cell);
    }
    return value instanceof Boolean truth
        ? (truth ? "TRUE" : "FALSE")
        : unescaped(value.toString()).strip();
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            hex ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex.group(1), 16))));
  }

  private String text(BigDecimal number, Cell cell) {
    Integer id = cell.getDataFormatId();
    String format = cell.getDataFormatString();
    Shape shape = id == null ? Shape.NUMBER : shapes.computeIfAbsent(id, i -> shape(i, format));
    if (shape != Shape.NUMBER && shape != Shape.ZERO_PADDED) {
      double days = number.doubleValue();
      if (days >= 0 && days < YEAR_10000) {
        return moment(days, shape);
      }
    }
    if (number.scale() != 0) {
      return PlainForms.of(number.round(SHOWN).stripTrailingZeros());
    }
    String digits = number.toString();
    return shape == Shape.ZERO_PADDED && number.signum() >= 0
        ? "0".repeat(Math.max(0, format.length() - digits.length())) + digits
        : digits;
  }

  private String moment(double days, Shape shape) {
    int shift = from1904 ? DAYS_FROM_1900_TO_1904 : days < FALSE_LEAP_DAY ? 1 : 0;
    LocalDateTime moment = Literals.moment(days + shift);
    if (days < 1 && shape != Shape.DATE) {
      return PlainForms.of(moment.toLocalTime());
    }
    return shape == Shape.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? moment.toLocalDate().toString()
        : PlainForms.of(moment);
  }

  private static Shape shape(int id, @Nullable String format) {
    if (format == null) {
      // East Asian editions have these built-in formats for dates and times.
      if (id == 32 || id == 33) {
        return Shape.TIME;
      }
      return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Shape.DATE : Shape.NUMBER;
    }
    if (format.matches("0{2,20}")) {
      return Shape.ZERO_PADDED;
    }
    String codes = DECORATION.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
    if (codes.contains("[")) {
      return Shape.NUMBER;
    }
    boolean time = codes.contains("h") || codes.contains("s");
    if (codes.contains("y") || codes.contains("d") || (!time && codes.contains("m"))) {
      return time ? Shape.TIMESTAMP : Shape.DATE;
    }
    return time ? Shape.TIME : Shape.NUMBER;
  }
}
