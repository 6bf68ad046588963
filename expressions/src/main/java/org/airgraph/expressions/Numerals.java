package org.airgraph.expressions;

import org.airgraph.model.Literals;

/** Reads decimal numbers with given separators. */
final class Numerals {
  private static final int EXACT_DIGITS = 15;
  private static final double[] POWERS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private Numerals() {}

  /** The number, or NaN. Thousands must be grouped in threes, if at all. */
  static double parse(String text, String decimal, String thousand) {
    long unscaled = 0;
    int digits = 0;
    int pointAt = -1;
    int groupAt = -1;
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c >= '0' && c <= '9') {
        unscaled = unscaled * 10 + c - '0';
        digits++;
      } else if (pointAt < 0 && text.startsWith(decimal, at)) {
        pointAt = digits;
      } else if (pointAt < 0
          && isThousand(c, thousand)
          && (groupAt < 0 ? unscaled > 0 && digits <= 3 : digits - groupAt == 3)) {
        groupAt = digits;
      } else {
        break;
      }
    }
    int whole = pointAt < 0 ? digits : pointAt;
    if (digits == 0 || (groupAt >= 0 && whole - groupAt != 3)) {
      return Double.NaN;
    }
    if (at == text.length() && digits <= EXACT_DIGITS) {
      return (text.charAt(0) == '-' ? -unscaled : unscaled) / POWERS[digits - whole];
    }
    if (at < text.length() && Character.toLowerCase(text.charAt(at)) != 'e') {
      return Double.NaN;
    }
    return Literals.number((groupAt < 0 ? text : text.replace(thousand, "")).replace(decimal, "."));
  }

  private static boolean isThousand(char c, String thousand) {
    return thousand.indexOf(c) >= 0 || (thousand.equals(" ") && Character.isSpaceChar(c));
  }
}
