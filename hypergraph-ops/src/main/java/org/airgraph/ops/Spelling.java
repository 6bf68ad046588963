package org.airgraph.ops;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;
import org.airgraph.model.Literals;
import org.airgraph.model.Value;

/**
 * Reads a number or date that a user typed the way a field spells its values. Of the possible
 * readings, it takes the one that gives the field's own atoms their numbers.
 */
final class Spelling {
  private static final int SAMPLE = 500;
  private static final String CLOCK =
      "(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)?(?: ?([AaPp])[Mm])?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern DATE =
      Pattern.compile("(\\d{1,4})[-/.](\\d\\d?)[-/.](\\d{1,4})(?:[ T](.+))?");

  private static final List<ToDoubleFunction<String>> DATES =
      List.of(
          text -> date(text, 1, 2, 3), text -> date(text, 3, 1, 2), text -> date(text, 3, 2, 1));
  private static final List<ToDoubleFunction<String>> NUMBERS =
      List.of(
          text -> Literals.number(text.replace(",", "")),
          text -> Literals.number(text.replace(".", "").replace(',', '.')));

  private Spelling() {}

  static Value read(String text, Field field, Dictionary dictionary) {
    Value plain = Value.parse(text);
    if (plain.hasNumber()) {
      return plain;
    }
    List<ToDoubleFunction<String>> readings =
        switch (field.kind()) {
          case DATE, TIMESTAMP -> DATES;
          case TIME -> List.of(Spelling::time);
          case INTEGER, DECIMAL -> text.contains(",") && hasComma(dictionary) ? NUMBERS : List.of();
          default -> List.of();
        };
    double[] numbers =
        readings.stream()
            .filter(reading -> fits(reading, dictionary))
            .mapToDouble(reading -> reading.applyAsDouble(text))
            .filter(number -> !Double.isNaN(number))
            .distinct()
            .toArray();
    return numbers.length == 1 ? new Value(text, numbers[0]) : plain;
  }

  private static IntStream sample(Dictionary dictionary) {
    int step = Math.max(1, dictionary.size() / SAMPLE);
    return IntStream.range(0, dictionary.size() / step)
        .map(index -> index * step)
        .filter(code -> !Double.isNaN(dictionary.number(code)));
  }

  private static boolean hasComma(Dictionary dictionary) {
    return sample(dictionary).anyMatch(code -> dictionary.text(code).contains(","));
  }

  /** Whether the reading gives the sampled atoms their numbers, to the second for a time. */
  private static boolean fits(ToDoubleFunction<String> reading, Dictionary dictionary) {
    return sample(dictionary)
        .allMatch(
            code ->
                Math.abs(reading.applyAsDouble(dictionary.text(code)) - dictionary.number(code))
                    < 1.0 / 86_400);
  }

  private static double date(String text, int year, int month, int day) {
    Matcher parts = DATE.matcher(text);
    if (!parts.matches() || parts.group(year).length() != 4) {
      return Double.NaN;
    }
    int seconds = parts.group(4) == null ? 0 : seconds(parts.group(4));
    try {
      LocalDateTime midnight =
          LocalDateTime.of(number(parts, year), number(parts, month), number(parts, day), 0, 0);
      return seconds < 0 ? Double.NaN : Literals.days(midnight.plusSeconds(seconds));
    } catch (DateTimeException notOnTheCalendar) {
      return Double.NaN;
    }
  }

  private static double time(String text) {
    int seconds = seconds(text);
    return seconds < 0 ? Double.NaN : seconds / 86_400.0;
  }

  /** The seconds since midnight, or -1. */
  private static int seconds(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return -1;
    }
    int hour = number(parts, 1);
    if (parts.group(4) != null) {
      hour = hour % 12 + (parts.group(4).equalsIgnoreCase("p") ? 12 : 0);
    }
    return hour * 3600 + number(parts, 2) * 60 + (parts.group(3) == null ? 0 : number(parts, 3));
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }
}
