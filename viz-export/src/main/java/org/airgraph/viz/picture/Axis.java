package org.airgraph.viz.picture;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A scale of numbers that starts and ends on a tick, in steps of 1, 2 or 5 times a power of 10. */
record Axis(List<BigDecimal> ticks) {
  private static final int MOST_STEPS = 6;
  private static final int MOST_DIGITS = 12;

  static Axis covering(double least, double most) {
    BigDecimal low = BigDecimal.valueOf(least);
    BigDecimal high = least == most ? low.add(BigDecimal.ONE) : BigDecimal.valueOf(most);
    BigDecimal range = high.subtract(low);
    int power = range.precision() - range.scale() - 2;
    BigDecimal step =
        Stream.of(2, 5, 10, 20)
            .map(factor -> BigDecimal.valueOf(factor).scaleByPowerOfTen(power))
            .filter(size -> size.multiply(BigDecimal.valueOf(MOST_STEPS)).compareTo(range) >= 0)
            .findFirst()
            .orElseThrow();
    BigDecimal first = low.divide(step, 0, RoundingMode.FLOOR).multiply(step);
    BigDecimal last = high.divide(step, 0, RoundingMode.CEILING).multiply(step);
    return new Axis(Stream.iterate(first, tick -> tick.compareTo(last) <= 0, step::add).toList());
  }

  /** Where a number lies, from 0 at the first tick to 1 at the last. */
  double share(double number) {
    // Halved, so that the widest range of doubles does not overflow.
    double first = ticks.get(0).doubleValue() / 2;
    double range = ticks.get(ticks.size() - 1).doubleValue() / 2 - first;
    return range > 0 ? (number / 2 - first) / range : 0;
  }

  static String text(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    return bare.scale() > MOST_DIGITS || bare.precision() - bare.scale() > MOST_DIGITS
        ? bare.toString()
        : new DecimalFormat("#,##0.############", DecimalFormatSymbols.getInstance(Locale.ROOT))
            .format(bare);
  }
}
