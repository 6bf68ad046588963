package org.airgraph.loader.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Arrays;
import org.airgraph.model.Field.Kind;

/** One way of writing values of some kind. An instance serves one thread. */
abstract class Spelling {
  private static final int END = -1;

  /** The first byte of the full-width digits of East Asian keyboards. */
  private static final byte FULL_WIDTH_LEAD = (byte) 0xEF;

  private byte[] text = {};
  private int end;

  /** The position of the next byte to read. */
  int at;

  /** The kind of the value read last. */
  Kind kind = Kind.TEXT;

  /** Whether any value so far would have been read otherwise by the rival convention. */
  boolean usedConvention;

  /** The number that a text stands for, or NaN if it is not written in this way. */
  double number(byte[] utf8, int start, int length) {
    boolean fullWidth = length > 0 && utf8[start] == FULL_WIDTH_LEAD;
    text = fullWidth ? narrow(new String(utf8, start, length, UTF_8)) : utf8;
    at = fullWidth ? 0 : start;
    end = fullWidth ? text.length : start + length;
    skipSpaces();
    double number = read();
    skipSpaces();
    return at == end ? number : Double.NaN;
  }

  private static byte[] narrow(String wide) {
    return Normalizer.normalize(wide, Normalizer.Form.NFKC).getBytes(UTF_8);
  }

  /** Reads a value from {@link #at} on, and sets {@link #kind}. */
  abstract double read();

  final int peek() {
    return peek(0);
  }

  final int peek(int ahead) {
    return at + ahead < end ? text[at + ahead] & 0xFF : END;
  }

  final boolean isDigit(int ahead) {
    int next = peek(ahead);
    return next >= '0' && next <= '9';
  }

  final boolean take(char expected) {
    if (peek() != expected) {
      return false;
    }
    at++;
    return true;
  }

  /** Takes a word in any letter case; it is given as lower-case UTF-8. */
  final boolean take(byte[] word) {
    for (int i = 0; i < word.length; i++) {
      int next = peek(i);
      if ((next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next) != (word[i] & 0xFF)) {
        return false;
      }
    }
    at += word.length;
    return true;
  }

  /** Takes the first of the words that comes next, and returns its index or -1. */
  final int takeAny(byte[][] words) {
    for (int index = 0; index < words.length; index++) {
      if (take(words[index])) {
        return index;
      }
    }
    return -1;
  }

  final void skipSpaces() {
    while (peek() == ' ') {
      at++;
    }
  }

  static byte[][] words(String... words) {
    return Arrays.stream(words).map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
  }
}
