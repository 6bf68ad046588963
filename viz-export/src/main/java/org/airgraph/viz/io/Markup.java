package org.airgraph.viz.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Streams XML, or the same syntax inside HTML. StAX is not used because it passes on characters
 * that XML forbids, and leaves line breaks in attributes for parsers to turn into spaces.
 */
public final class Markup {
  private static final int FLUSH_AT = 1 << 14;

  private final OutputStream out;
  private final StringBuilder pending = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();
  private boolean inTag;
  private long replaced;

  public Markup(OutputStream out) {
    this.out = out;
  }

  /** Starts an XML document. */
  public static Markup document(OutputStream out) {
    return new Markup(out).raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  }

  public Markup start(String name) {
    raw("<").pending.append(name);
    open.push(name);
    inTag = true;
    return this;
  }

  /** Adds an attribute to the element just started, as the value's {@code toString}. */
  public Markup set(String name, Object value) {
    pending.append(' ').append(name).append("=\"");
    escape(value.toString());
    pending.append('"');
    return this;
  }

  public Markup set(String name, double value) {
    return set(name, decimal(value));
  }

  public Markup text(String text) {
    raw("").escape(text);
    return this;
  }

  /** Adds markup of the program's own, never a user's text. */
  public Markup raw(String markup) {
    pending.append(inTag ? ">" : "").append(markup);
    inTag = false;
    return this;
  }

  public Markup end() {
    String name = open.pop();
    if (inTag) {
      pending.append("/>");
    } else {
      pending.append("</").append(name).append('>');
    }
    inTag = false;
    return this;
  }

  /** Breaks the line. */
  public Markup line() {
    raw("\n");
    if (pending.length() >= FLUSH_AT) {
      flush();
    }
    return this;
  }

  /** Ends all open elements, and returns how many characters were replaced by U+FFFD. */
  public long finish() {
    while (!open.isEmpty()) {
      end().line();
    }
    flush();
    return replaced;
  }

  /** A number to two decimal places at most, in any locale. */
  public static String decimal(double value) {
    long hundredths = Math.round(value * 100);
    return hundredths % 100 == 0
        ? Long.toString(hundredths / 100)
        : BigDecimal.valueOf(hundredths, 2).toString();
  }

  /** Whether XML 1.0 allows the code point. */
  public static boolean isLegal(int letter) {
    return letter < ' '
        ? letter == '\t' || letter == '\n' || letter == '\r'
        : letter < 0xd800 || (letter > 0xdfff && letter != 0xfffe && letter != 0xffff);
  }

  private void escape(String text) {
    for (int at = 0; at < text.length(); ) {
      int letter = text.codePointAt(at);
      at += Character.charCount(letter);
      switch (letter) {
        case '<' -> pending.append("&lt;");
        case '>' -> pending.append("&gt;");
        case '&' -> pending.append("&amp;");
        case '"' -> pending.append("&quot;");
        case '\t', '\n', '\r' -> pending.append("&#").append(letter).append(';');
        default -> {
          boolean legal = isLegal(letter);
          replaced += legal ? 0 : 1;
          pending.appendCodePoint(legal ? letter : 0xfffd);
        }
      }
    }
  }

  private void flush() {
    try {
      out.write(pending.toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    pending.setLength(0);
  }
}
