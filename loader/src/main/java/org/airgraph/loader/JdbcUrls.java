package org.airgraph.loader;

import java.util.regex.Pattern;

/** Tells database URLs from files, and makes them fit to print and store. */
public final class JdbcUrls {
  private static final String SECRET = "[\\w.-]*(?:password|passwd|pwd|secret|token)[\\w.-]*=";
  private static final Pattern QUERY_SECRET = Pattern.compile("(?i)(?<=[?&])" + SECRET + "[^&]*&?");
  private static final Pattern PROPERTY_SECRET =
      Pattern.compile("(?i)(?<=[;:])" + SECRET + "(?:\\{(?:[^}]|}})*+}|[^;]*);?");
  private static final Pattern USER_INFO = Pattern.compile("(//[^/:@?;]*):[^/?;]*@");
  private static final Pattern ORACLE_USER = Pattern.compile("^(jdbc:oracle:\\w+:[^/@]*)/.*@");

  private JdbcUrls() {}

  public static boolean isUrl(String source) {
    return source.startsWith("jdbc:");
  }

  public static String withoutPassword(String url) {
    String rest = QUERY_SECRET.matcher(url).replaceAll("");
    rest = PROPERTY_SECRET.matcher(rest).replaceAll("");
    rest = USER_INFO.matcher(rest).replaceFirst("$1@");
    return ORACLE_USER.matcher(rest).replaceFirst("$1@").replaceFirst("[?&;]$", "");
  }
}
