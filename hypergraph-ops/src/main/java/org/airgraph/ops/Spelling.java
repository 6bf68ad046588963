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
import org.airgraph.model.Lazy;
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
  private static final Pattern GROUPING_COMMA = Pattern.compile(",(?=\\d{3}(?!\\d)|\\d\\d,)");
  private static final Pattern GROUPING_POINT = Pattern.compile("\\.(?=\\d{3}(?!\\d))");
  private static final Pattern POINT_OR_GROUP = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

  private static final ToDoubleFunction<String> DECIMAL_COMMA = Spelling::withDecimalComma;

  private final Field field;
  private final Dictionary dictionary;
  private final Lazy<List<ToDoubleFunction<String>>> readings = Lazy.of(this::findReadings);

  Spelling(Field field, Dictionary dictionary) {
    this.field = field;
    this.dictionary = dictionary;
  }

  Value read(String text) {
    if (POINT_OR_GROUP.matcher(text).matches() && readings.get().equals(List.of(DECIMAL_COMMA))) {
      throw new ValueLookup.IncomparableException(
          "'%s' is ambiguous in %s, whose numbers have a decimal comma. Write %s or %s."
              .formatted(text, field.name(), text.replace(".", ""), text.replace('.', ',')));
    }
    Value plain = Value.parse(text);
    if (plain.hasNumber()) {
      return plain;
    }
    double[] numbers =
        readings.get().stream()
            .mapToDouble(reading -> reading.applyAsDouble(text))
            .filter(number -> !Double.isNaN(number))
            .distinct()
            .toArray();
    return numbers.length == 1 ? new Value(text, numbers[0]) : plain;
  }

  private List<ToDoubleFunction<String>> findReadings() {
    List<ToDoubleFunction<String>> conceivable =
        switch (field.kind()) {
          case DATE, TIMESTAMP -> DATES;
          case TIME -> List.of(Spelling::time);
          case INTEGER, DECIMAL ->
              fits(Literals::number, dictionary)
                  ? List.of()
                  : List.of(Spelling::withDecimalPoint, DECIMAL_COMMA);
          default -> List.of();
        };
    return conceivable.stream().filter(reading -> fits(reading, dictionary)).toList();
  }

  private static double withDecimalPoint(String text) {
    return Literals.number(GROUPING_COMMA.matcher(text).replaceAll(""));
  }

  private static double withDecimalComma(String text) {
    String ungrouped = GROUPING_POINT.matcher(text).replaceAll("");
    return ungrouped.contains(".") ? Double.NaN : Literals.number(ungrouped.replace(',', '.'));
  }

  private static IntStream sample(Dictionary dictionary) {
    int step = Math.max(1, dictionary.size() / SAMPLE);
    return IntStream.range(0, dictionary.size() / step)
        .map(index -> index * step)
        .filter(code -> !Double.isNaN(dictionary.number(code)));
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
