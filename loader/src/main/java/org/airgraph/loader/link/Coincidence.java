package org.airgraph.loader.link;

import org.airgraph.loader.link.Profile.Form;

/** What the values alone say of a column and a key: whether they could meet by chance. */
record Coincidence(SourceColumn key, Profile values, Profile keyValues, Overlap overlap) {
  private static final double HALF = 0.5;

  /** Values are distinctive if chance would match them once in 2 to the power of this. */
  private static final double DISTINCTIVE_BITS = 12;

  private static final double BITS_PER_CHARACTER = Math.log(36) / Math.log(2);

  /** Counts, sizes and years mostly lie below this. */
  private static final int SMALL = 2200;

  /** A cheap test that spares most look-ups of values. */
  static boolean mayContain(Profile key, Profile column) {
    if (key.form() == Form.NUMBERS && column.form() == Form.NUMBERS) {
      return column.greatest() >= key.least()
          && column.least() <= key.greatest()
          && column.span() <= 2 * key.span() + 1;
    }
    return key.form() == Form.CODES && column.form() == Form.CODES;
  }

  /** Whether the key's values are single tokens with a digit or sign, unlike names of things. */
  boolean looksLikeCode() {
    String sample = key.dictionary().text(0);
    return !sample.contains(" ") && !sample.chars().skip(1).allMatch(Character::isLowerCase);
  }

  double keyShare() {
    return overlap.count() / key.distinct();
  }

  /** Whether the numbers reach over the key's range, unlike a rating or count at its low end. */
  boolean isSpread() {
    return keyShare() >= HALF || values.greatest() - keyValues.least() >= HALF * keyValues.span();
  }

  /** Whether so many values would hardly be found by chance. */
  boolean isDistinctive() {
    if (keyValues.form() == Form.CODES) {
      double bitsPerValue = keyValues.meanLength() * BITS_PER_CHARACTER - log2(key.distinct());
      return keyValues.meanLength() >= 2
          && overlap.count() >= 2
          && overlap.count() * bitsPerValue >= DISTINCTIVE_BITS;
    }
    // Keys that count up from some start overlap by design; only sparse ones tell something.
    double bitsPerValue = log2(keyValues.span() / key.distinct());
    return keyValues.form() == Form.NUMBERS
        && values.least() >= SMALL
        && overlap.count() >= 3
        && bitsPerValue >= 3
        && overlap.count() * bitsPerValue >= 2 * DISTINCTIVE_BITS
        && !isRound();
  }

  /** Round numbers, such as 5000 and 10000, are sparse but common. */
  private boolean isRound() {
    return values.least() % 100 == 0 && values.greatest() % 100 == 0;
  }

  private static double log2(double number) {
    return Math.log(number) / Math.log(2);
  }
}
