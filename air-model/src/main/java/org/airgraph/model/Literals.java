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
  private static final Pattern ISO_DATE =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d"
              + "(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

  private Literals() {}

  /** The number of a decimal, or of an ISO 8601 date or timestamp. */
  public static double parse(String text) {
    double number = number(text);
    return Double.isNaN(number) ? isoDate(text) : number;
  }

  /** The number of a decimal such as {@code -1.5} or {@code 2e3}. */
  public static double number(String text) {
    return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** The day count of an ISO 8601 date or timestamp; one with an offset is moved to UTC. */
  public static double isoDate(String text) {
    Matcher parts = ISO_DATE.matcher(text);
    if (!parts.matches()) {
      return Double.NaN;
    }
    try {
      LocalTime time =
          parts.group(1) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(1));
      int offset = parts.group(2) == null ? 0 : ZoneOffset.of(parts.group(2)).getTotalSeconds();
      // A formatter takes several times as long, which shows in a list of thousands of dates.
      LocalDate day =
          LocalDate.of(
              Integer.parseInt(text, 0, 4, 10),
              Integer.parseInt(text, 5, 7, 10),
              Integer.parseInt(text, 8, 10, 10));
      return days(day.atTime(time).minusSeconds(offset));
    } catch (DateTimeException notOnTheCalendar) {
      return Double.NaN;
    }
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
