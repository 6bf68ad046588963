package org.airgraph.loader.type;

import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.Locale;
import org.airgraph.loader.LoadOptions.DateOrder;
import org.airgraph.model.Field.Kind;
import org.airgraph.model.Literals;
import org.jspecify.annotations.Nullable;

/**
 * Dates, times of day and both together. The order only matters for dates that have neither a
 * four-digit year in front nor a month's name.
 */
final class DateSpelling extends Spelling {
  private static final String[] MONTH_NAMES =
      Arrays.stream(Month.values())
          .map(month -> month.name().toLowerCase(Locale.ROOT))
          .toArray(String[]::new);
  private static final byte[][] MONTHS = words(MONTH_NAMES);
  private static final byte[][] SHORT_MONTHS =
      words(Arrays.stream(MONTH_NAMES).map(name -> name.substring(0, 3)).toArray(String[]::new));
  private static final byte[][] HALVES = words("am", "pm");
  private static final byte[][] UTC = words("z", "utc", "gmt");

  /** Two-digit years below this lie in the 2000s, the others in the 1900s. */
  private static final int PIVOT_YEAR = 50;

  private static final long SECOND = 1_000_000_000L;
  private static final long DAY = 86_400 * SECOND;
  private static final int NONE = -1;

  private final DateOrder order;

  // The three parts of the date being read. A month's name has no digits.
  private final int[] parts = new int[3];
  private final int[] widths = new int[3];

  DateSpelling(DateOrder order) {
    this.order = order;
  }

  @Override
  double read() {
    if (peek(1) == ':' || peek(2) == ':') {
      kind = Kind.TIME;
      // Timetables and durations count on past midnight, as in 25:10:00.
      long time = time(peek(5) == ':' ? 100 : 24);
      return time == NONE ? Double.NaN : time / (double) DAY;
    }
    LocalDateTime date = date();
    if (date == null) {
      return Double.NaN;
    }
    kind = Kind.DATE;
    take(',');
    if ((peek() != 'T' && peek() != ' ') || !isDigit(1)) {
      return Literals.days(date);
    }
    at++;
    kind = Kind.TIMESTAMP;
    long time = time(24);
    return time == NONE ? Double.NaN : Literals.days(date.plusNanos(time - offset()));
  }

  private @Nullable LocalDateTime date() {
    int separator = 0;
    for (int index = 0; index < parts.length; index++) {
      if (index > 0) {
        int next = peek();
        boolean named = widths[0] == 0 || (index == 2 && widths[1] == 0);
        if ("-/., ".indexOf(next) < 0 || (index == 2 && next != separator && !named)) {
          return null;
        }
        separator = next;
        at++;
        take(' ');
      }
      if (!part(index)) {
        return null;
      }
    }
    if (widths[0] == 0) {
      return date(2, 0, 1);
    } else if (widths[1] == 0) {
      return widths[0] == 4 ? date(0, 1, 2) : date(2, 1, 0);
    } else if (separator == ' ' || separator == ',') {
      return null;
    } else if (widths[0] == 4) {
      return date(0, 1, 2);
    } else if (widths[2] != 4 && separator != '/' && widths[0] + widths[1] < 4) {
      return null; // 1.2.10 is a version.
    }
    usedConvention = true;
    return switch (order) {
      case DMY -> date(2, 1, 0);
      case MDY -> date(2, 0, 1);
      case YMD -> date(0, 1, 2);
    };
  }

  private @Nullable LocalDateTime date(int yearAt, int monthAt, int dayAt) {
    int year = parts[yearAt];
    int month = parts[monthAt];
    int day = parts[dayAt];
    if (widths[yearAt] == 2) {
      year += year < PIVOT_YEAR ? 2000 : 1900;
    } else if (widths[yearAt] != 4) {
      return null;
    }
    boolean written = widths[monthAt] <= 2 && widths[dayAt] >= 1 && widths[dayAt] <= 2;
    boolean inYear = month >= 1 && month <= 12 && day >= 1;
    return written && inYear && day <= Month.of(month).length(Year.isLeap(year))
        ? LocalDateTime.of(year, month, day, 0, 0)
        : null;
  }

  private boolean part(int index) {
    if (isDigit(0)) {
      int start = at;
      parts[index] = digits(1, 4);
      widths[index] = at - start;
      return true;
    }
    int month = takeAny(MONTHS);
    parts[index] = 1 + (month >= 0 ? month : takeAny(SHORT_MONTHS));
    widths[index] = 0;
    return parts[index] > 0;
  }

  /** Nanoseconds since midnight, or {@link #NONE}. */
  private long time(int hourLimit) {
    int hour = digits(1, 2);
    int minute = take(':') ? digits(2, 2) : NONE;
    int second = 0;
    long nanos = 0;
    if (take(':')) {
      second = digits(2, 2);
      if (take('.') || take(',')) {
        for (long unit = SECOND / 10; isDigit(0); unit /= 10, at++) {
          nanos += unit * (peek() - '0');
        }
      }
    }
    skipSpaces();
    int half = takeAny(HALVES);
    if (half >= 0) {
      hour = hour < 0 || hour > 12 ? NONE : hour % 12 + 12 * half;
    }
    boolean valid = (hour | minute | second) >= 0 && hour < hourLimit && minute < 60 && second < 60;
    return valid ? ((hour * 60L + minute) * 60 + second) * SECOND + nanos : NONE;
  }

  /** The nanoseconds by which the zone is ahead of UTC. A malformed zone is left unread. */
  private long offset() {
    skipSpaces();
    takeAny(UTC);
    int start = at;
    int sign = take('-') ? -1 : take('+') ? 1 : 0;
    int hours = digits(2, 2);
    int minutes = take(':') || isDigit(0) ? digits(2, 2) : 0;
    if (sign == 0 || (hours | minutes) < 0 || hours > 18 || minutes > 59) {
      at = start;
      return 0;
    }
    return sign * (hours * 60L + minutes) * 60 * SECOND;
  }

  private int digits(int fewest, int most) {
    int value = 0;
    int count = 0;
    for (; count < most && isDigit(0); count++, at++) {
      value = 10 * value + peek() - '0';
    }
    return count < fewest ? NONE : value;
  }
}
