package org.airgraph.loader.type;

import static org.airgraph.loader.type.PlainDecimal.EXACT_DIGITS;
import static org.airgraph.loader.type.PlainDecimal.POWERS;

import org.airgraph.model.Field.Kind;

/**
 * Numbers with one decimal mark, perhaps with groups of thousands, an exponent, a currency sign or
 * a percent sign.
 */
final class NumberSpelling extends Spelling {
  private static final byte[][] MINUS = words("\u2212");
  private static final byte[][] CURRENCIES = words("$", "€", "£", "¥", "₹");
  private static final byte[][] SPACES = words(" ", "\u00A0", "\u202F", "\u2009");
  private static final byte[][] APOSTROPHES = words("'", "\u2019");

  private final PlainDecimal plain = new PlainDecimal();
  private final char decimalMark;
  private final char groupMark;
  private final char[] digits = new char[400];
  private int digitCount;
  private long mantissa;
  private boolean padded;

  /** Whether the number has more than digits: groups, decimals, a currency or a percent sign. */
  private boolean marked;

  NumberSpelling(char decimalMark) {
    this.decimalMark = decimalMark;
    groupMark = decimalMark == '.' ? ',' : '.';
  }

  /** Whether the number read last had leading zeros, as codes have; months and hours aside. */
  boolean wasPadded() {
    return padded;
  }

  @Override
  double number(byte[] utf8, int start, int length) {
    double number = plain.read(utf8, start, length);
    if (Double.isNaN(number) || (plain.places() > 0 && decimalMark != '.')) {
      return super.number(utf8, start, length);
    }
    padded = false;
    usedConvention |= plain.places() > 0;
    kind = kindOf(-plain.places(), utf8[start + length - 1]);
    return number;
  }

  /** Data frames write 12.0 throughout a column of integers that has gaps. */
  private static Kind kindOf(int exponent, int lastDigit) {
    return exponent >= 0 || (exponent == -1 && lastDigit == '0') ? Kind.INTEGER : Kind.DECIMAL;
  }

  @Override
  double read() {
    boolean bracketed = take('(');
    boolean signed = peek() == '+';
    double number = readSigned();
    if (!bracketed && peek() != '-') {
      return number;
    }
    // Accounts write (1,234) and 12.50- for debts, but (1) may be a footnote, (+49) a dialling
    // code and 65- a range of ages.
    boolean amount = marked && !signed && !padded && number >= 0;
    return amount && take(bracketed ? ')' : '-') ? 0 - number : Double.NaN;
  }

  private double readSigned() {
    boolean negative = false;
    marked = false;
    if (!isDigit(0)) {
      negative = takeSign();
      if (takeAny(CURRENCIES) >= 0) {
        marked = true;
        takeAny(SPACES);
        negative = negative || takeSign();
      }
    }
    digitCount = 0;
    mantissa = 0;
    padded = peek() == '0' && isDigit(1) && peek(2) >= 0;
    int whole = takeDigits();
    if (whole > 0 && whole <= 3 && digits[0] != '0' && !takeGroups()) {
      return Double.NaN;
    }
    boolean fraction = take(decimalMark);
    usedConvention |= fraction || digitCount > whole;
    int exponent = fraction ? -takeDigits() : 0;
    marked |= digitCount > whole;
    if (digitCount == 0 || digitCount == digits.length) {
      return Double.NaN;
    }
    if (take('e') || take('E')) {
      // 9391E4 is a code: programs put one digit before an exponent, or a sign after the E.
      if (!fraction && digitCount > 1 && isDigit(0)) {
        return Double.NaN;
      }
      int sign = takeSign() ? -1 : 1;
      int power = 0;
      int start = at;
      for (; isDigit(0) && at - start < 3; at++) {
        power = 10 * power + peek() - '0';
      }
      if (at == start) {
        return Double.NaN;
      }
      exponent += sign * power;
    }
    if (peek() >= 0) {
      takeAny(SPACES);
      int digitsEnd = at;
      exponent -= takeAny(CURRENCIES) < 0 && take('%') ? 2 : 0;
      marked |= at > digitsEnd;
    }
    kind = kindOf(exponent, digits[digitCount - 1]);
    double magnitude = magnitude(exponent);
    return Double.isInfinite(magnitude) ? Double.NaN : negative ? 0 - magnitude : magnitude;
  }

  private double magnitude(int exponent) {
    if (digitCount > EXACT_DIGITS || Math.abs(exponent) >= POWERS.length) {
      return Double.parseDouble(new String(digits, 0, digitCount) + "e" + exponent);
    }
    return exponent < 0 ? mantissa / POWERS[-exponent] : mantissa * POWERS[exponent];
  }

  private boolean takeSign() {
    return !take('+') && (take('-') || takeAny(MINUS) >= 0);
  }

  private int takeDigits() {
    int before = digitCount;
    for (int next = peek();
        next >= '0' && next <= '9' && digitCount < digits.length;
        next = peek()) {
      mantissa = 10 * mantissa + (next - '0');
      digits[digitCount++] = (char) next;
      at++;
    }
    return digitCount - before;
  }

  /** Takes the groups of thousands that follow; false if one has not three digits. */
  private boolean takeGroups() {
    while (peek() >= 0 && peek() != decimalMark) {
      int start = at;
      if (!(take(groupMark) || takeAny(SPACES) >= 0 || takeAny(APOSTROPHES) >= 0) || !isDigit(0)) {
        at = start;
        break;
      }
      if (takeDigits() != 3) {
        return false;
      }
    }
    return true;
  }
}
