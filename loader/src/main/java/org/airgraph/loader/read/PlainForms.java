package org.airgraph.loader.read;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Texts for values that a file stores in binary, as a CSV file would spell them. */
public final class PlainForms {
  /** A number with more zeros than this is written with an exponent. */
  private static final int MOST_ZEROS = 20;

  private PlainForms() {}

  /** The shortest text that reads back as the same double. */
  public static String of(double number) {
    return tidy(NumberOutput.toString(number, true));
  }

  public static String of(float number) {
    return tidy(NumberOutput.toString(number, true));
  }

  private static String tidy(String number) {
    if (number.indexOf('E') >= 0) {
      return of(new BigDecimal(number).stripTrailingZeros());
    }
    return number.endsWith(".0") ? number.substring(0, number.length() - 2) : number;
  }

  public static String of(BigDecimal number) {
    boolean plain =
        number.scale() >= -MOST_ZEROS && number.scale() - number.precision() <= MOST_ZEROS;
    return plain ? number.toPlainString() : number.toString();
  }

  public static String of(LocalTime time) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  public static String of(LocalDateTime moment) {
    return moment.toLocalDate() + " " + of(moment.toLocalTime());
  }
}
