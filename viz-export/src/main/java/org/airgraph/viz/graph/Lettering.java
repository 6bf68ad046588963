package org.airgraph.viz.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Measures and shortens text for pictures. The widths are those of Helvetica, which Arial and
 * Liberation Sans share, so a layout does not depend on the fonts of the machine that made it.
 */
public final class Lettering {
  /** Widths in hundredths of the font size, for each group of characters after its width. */
  private static final Map<Integer, String> WIDTHS =
      Map.of(
          23,
          "'ijl",
          28,
          " !,./:;I[\\]ft|",
          34,
          "\"()-`r{}",
          50,
          "*^Jcksvxyz",
          61,
          "+<=>~FTZ",
          67,
          "&ABEKPSVXY",
          73,
          "CDHNRUw",
          78,
          "GOQ",
          84,
          "Mm",
          98,
          "%@W");

  private static final double[] ASCII = new double[128];
  private static final double USUAL = 0.556;
  private static final double BOLD_FACTOR = 1.09;
  private static final Pattern BLANKS = Pattern.compile("[\\s\\x{85}\\x{2028}\\x{2029}]+");

  /** Controls, and the overrides with which a value could reverse the text after it. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  static {
    Arrays.fill(ASCII, USUAL);
    WIDTHS.forEach((width, group) -> group.chars().forEach(c -> ASCII[c] = width / 100.0));
  }

  private Lettering() {}

  /** The width of a line, erring on the wide side outside ASCII. */
  public static double width(String text, double size, boolean bold) {
    double width = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      width += advance(text.codePointAt(at));
    }
    return width * size * (bold ? BOLD_FACTOR : 1);
  }

  private static double advance(int letter) {
    if (letter < ASCII.length) {
      return ASCII[letter];
    } else if (letter >= 0x1100) {
      return Character.isBmpCodePoint(letter) ? 1 : 1.25;
    }
    return Character.isUpperCase(letter) ? 0.76 : 0.6;
  }

  /** The text on one printable line, cut with an ellipsis where it is wider than {@code room}. */
  public static String fit(String text, double size, boolean bold, double room) {
    String line = printable(text);
    if (width(line, size, bold) <= room) {
      return line;
    }
    return line.substring(0, fitting(line, size, bold, room - size)).stripTrailing() + "…";
  }

  /** The text in lines no wider than {@code room}, broken at spaces where it has them. */
  public static List<String> wrap(String text, double size, boolean bold, double room) {
    List<String> lines = new ArrayList<>();
    String rest = printable(text);
    while (!rest.isEmpty()) {
      int end = fitting(rest, size, bold, room);
      int space = rest.lastIndexOf(' ', end);
      end = end < rest.length() && space > 0 ? space : end;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).stripLeading();
    }
    return lines;
  }

  /** The length of the longest start of a line that fits, and of at least one character. */
  private static int fitting(String line, double size, boolean bold, double room) {
    double left = room / size / (bold ? BOLD_FACTOR : 1);
    int end = 0;
    while (end < line.length()) {
      left -= advance(line.codePointAt(end));
      if (left < 0 && end > 0) {
        break;
      }
      end = line.offsetByCodePoints(end, 1);
    }
    return end;
  }

  private static String printable(String text) {
    return UNPRINTABLE.matcher(BLANKS.matcher(text).replaceAll(" ")).replaceAll("\uFFFD").strip();
  }

  /** A count with its thousands separated by commas. */
  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A count and its noun, as in "1 record" and "2,000 records". */
  public static String counted(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }
}
