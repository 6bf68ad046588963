package org.airgraph.expressions;

/** Patterns in which {@code *} is any run of characters and {@code ?} is one. */
public final class Wildcards {
  private Wildcards() {}

  /** Whether the pattern covers the whole text. */
  public static boolean matches(String pattern, String text, boolean ignoreCase) {
    int inPattern = 0;
    int inText = 0;
    int afterStar = -1;
    int retry = 0;
    while (inText < text.length()) {
      char wanted = inPattern < pattern.length() ? pattern.charAt(inPattern) : '\0';
      if (wanted == '*') {
        afterStar = ++inPattern;
        retry = inText;
      } else if (wanted == '?' || pattern.regionMatches(ignoreCase, inPattern, text, inText, 1)) {
        inText += wanted == '?' ? Character.charCount(text.codePointAt(inText)) : 1;
        inPattern++;
      } else if (afterStar >= 0) {
        inPattern = afterStar;
        inText = ++retry;
      } else {
        return false;
      }
    }
    while (pattern.startsWith("*", inPattern)) {
      inPattern++;
    }
    return inPattern == pattern.length();
  }
}
