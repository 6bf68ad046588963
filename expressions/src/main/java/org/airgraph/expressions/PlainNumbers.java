package org.airgraph.expressions;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.DoubleFunction;

/** The text of a number that has no format. */
final class PlainNumbers {
  static final DoubleFunction<String> FORMAT = PlainNumbers::text;

  private static final MathContext SHOWN = new MathContext(14, RoundingMode.HALF_UP);
  private static final double EXACT_INTEGERS = 0x1p53;

  private PlainNumbers() {}

  /** Every digit of an exact integer, and otherwise 14 significant ones. */
  private static String text(double number) {
    double size = Math.abs(number);
    if (size <= EXACT_INTEGERS && (number == Math.rint(number) || size >= 1e14)) {
      return Long.toString(Math.round(number));
    }
    long millionths = Math.round(number * 1e6);
    BigDecimal decimal =
        size < 1e8 && millionths / 1e6 == number
            ? BigDecimal.valueOf(millionths, 6)
            : new BigDecimal(number).round(SHOWN);
    decimal = decimal.stripTrailingZeros();
    if (size >= 1e-9 && size < EXACT_INTEGERS) {
      return decimal.toPlainString();
    }
    int exponent = decimal.precision() - decimal.scale() - 1;
    return decimal.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e" : "e+")
        + exponent;
  }
}
