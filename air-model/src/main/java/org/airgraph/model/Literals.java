package org.airgraph.model;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and dates in the spellings that mean the same everywhere. NaN stands for no number. */
public final class Literals {
  private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
  private static final double NANOS_PER_DAY = 86_400e9;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,3})?");
  private static final int DAY_LENGTH = "2024-01-31".length();
  private static final Pattern TIME =
      Pattern.compile(
          "[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?");

  private Literals() {}

  /** The number of a decimal, or of an ISO 8601 date or timestamp. */
  public static double parse(String text) {
    double days = isoDate(text);
    return Double.isNaN(days) ? number(text) : days;
  }

  /** The number of a decimal such as {@code -1.5} or {@code 2e3}. */
  public static double number(String text) {
    return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** The day count of an ISO 8601 date or timestamp; one with an offset is moved to UTC. */
  public static double isoDate(String text) {
    // Lists bring dates by the thousand, and a pattern or a formatter would take most of the time.
    if (text.length() < DAY_LENGTH || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return Double.NaN;
    }
    int year = digits(text, 0, 4);
    if (year < 0) {
      return Double.NaN;
    }
    try {
      LocalDate day = LocalDate.of(year, digits(text, 5, 7), digits(text, 8, DAY_LENGTH));
      if (text.length() == DAY_LENGTH) {
        return (double) (day.toEpochDay() - DAY_ZERO);
      }
      Matcher time = TIME.matcher(text.substring(DAY_LENGTH));
      if (!time.matches()) {
        return Double.NaN;
      }
      int offset = time.group(2) == null ? 0 : ZoneOffset.of(time.group(2)).getTotalSeconds();
      return days(day.atTime(LocalTime.parse(time.group(1))).minusSeconds(offset));
    } catch (DateTimeException notOnTheCalendar) {
      return Double.NaN;
    }
  }

  /** The number in a part of a text, or -1 if it is not all ASCII digits. */
  private static int digits(String text, int from, int to) {
    int number = 0;
    for (int index = from; index < to; index++) {
      int digit = text.charAt(index) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = 10 * number + digit;
    }
    return number;
  }

  /** Days since 1899-12-30. Every reader counts with this, so equal moments get equal numbers. */
  public static double days(LocalDateTime moment) {
    return (moment.toLocalDate().toEpochDay() - DAY_ZERO)
        + moment.toLocalTime().toNanoOfDay() / NANOS_PER_DAY;
  }

  /** The moment of a day count, to the nearest millisecond. */
  public static LocalDateTime moment(double days) {
    double whole = Math.floor(days);
    long millis = Math.round((days - whole) * 86_400_000);
    return LocalDate.ofEpochDay(DAY_ZERO + (long) whole)
        .atStartOfDay()
        .plusNanos(millis * 1_000_000);
  }
}
