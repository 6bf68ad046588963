package org.airgraph.ops;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Compares texts as a search does. All but {@link #fold} expect folded text. */
final class TextMatch {
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F]");

  /** Letters with a stroke, which Unicode does not split into a base and an accent. */
  private static final String STROKED = "øłđħ";

  private static final String UNSTROKED = "oldh";

  private TextMatch() {}

  /** The text without letter case and accents. */
  static String fold(String text) {
    if (isAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    // Upper case first, which also turns ß into ss.
    String lower = text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace('ς', 'σ');
    String bare = ACCENTS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFD)).replaceAll("");
    for (int index = 0; index < STROKED.length(); index++) {
      bare = bare.replace(STROKED.charAt(index), UNSTROKED.charAt(index));
    }
    return Normalizer.normalize(bare, Normalizer.Form.NFC);
  }

  private static boolean isAscii(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (text.charAt(index) > 0x7F) {
        return false;
      }
    }
    return true;
  }

  /** How many of {@code starts} begin a word of the text. */
  static int countWordStarts(String text, List<String> starts) {
    int count = 0;
    for (String start : starts) {
      int at = text.indexOf(start);
      while (at >= 0 && !startsWord(text, at)) {
        at = at < text.length() ? text.indexOf(start, at + 1) : -1;
      }
      count += at >= 0 ? 1 : 0;
    }
    return count;
  }

  /** In scripts written without blanks, any character may start a word. */
  private static boolean startsWord(String text, int at) {
    if (at == 0) {
      return true;
    }
    int before = text.codePointBefore(at);
    return !Character.isLetterOrDigit(before) || Character.isIdeographic(before);
  }

  /** Only the last star is ever retried, so no pattern takes more than quadratic time. */
  static boolean matchesWildcard(String text, String pattern) {
    int at = 0;
    int next = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (at < text.length() || next < pattern.length()) {
      int wanted = next < pattern.length() ? pattern.charAt(next) : -1;
      boolean more = at < text.length();
      if (wanted == '*') {
        afterStar = ++next;
        starEnd = at;
      } else if (more && wanted == '?') {
        at = text.offsetByCodePoints(at, 1);
        next++;
      } else if (more && wanted == text.charAt(at)) {
        at++;
        next++;
      } else if (more && wanted == '^' && startsWord(text, at)) {
        next++;
      } else if (afterStar >= 0 && starEnd < text.length()) {
        at = starEnd = text.offsetByCodePoints(starEnd, 1);
        next = afterStar;
      } else {
        return false;
      }
    }
    return true;
  }
}
