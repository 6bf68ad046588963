package org.airgraph.expressions;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/**
 * A way of numbering weeks.
 *
 * @param firstDay 0 for Monday to 6 for Sunday
 * @param broken whether week 1 starts on 1 January, so that no week spans two years
 * @param referenceDay the day of January that is always in week 1; 0 means 4
 */
record Weeks(int firstDay, boolean broken, int referenceDay) {
  /** The script's way, changed by the optional arguments from {@code index} on. */
  static Weeks of(Arguments a, int index) {
    Weeks usual = a.formats().weeks();
    return new Weeks(
        a.integer(index, usual.firstDay),
        a.integer(index + 1, usual.broken ? 1 : 0) != 0,
        a.integer(index + 2, usual.referenceDay));
  }

  /** The first day of week 1, which may lie in the year before. */
  LocalDate start(int year) {
    int day = broken ? 1 : referenceDay < 1 || referenceDay > 7 ? 4 : referenceDay;
    LocalDate anchor = LocalDate.of(year, 1, day);
    return anchor.minusDays(Days.weekDay(anchor, firstDay));
  }

  int year(LocalDate date) {
    int year = date.getYear();
    if (broken) {
      return year;
    }
    return date.isBefore(start(year)) ? year - 1 : date.isBefore(start(year + 1)) ? year : year + 1;
  }

  int week(LocalDate date) {
    return (int) ChronoUnit.WEEKS.between(start(year(date)), date) + 1;
  }
}
