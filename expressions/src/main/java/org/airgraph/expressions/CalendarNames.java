package org.airgraph.expressions;

import java.util.List;

/** The names of the months, and of the days from Monday. */
record CalendarNames(
    List<String> months, List<String> longMonths, List<String> days, List<String> longDays) {}
