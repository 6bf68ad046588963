package org.airgraph.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The address of a record or an atom, written {@code #type:instance}. It is also the OrientDB
 * record id, and {@code instance} is the code in the index.
 */
public record AirId(int type, int instance) implements Comparable<AirId> {
  /** The type of the first table; the clusters below it are left to OrientDB. */
  public static final int FIRST_TYPE = 68;

  private static final Pattern FORM = Pattern.compile("#?(\\d{1,5}):(\\d{1,10})");

  /** Reads {@code #70:11}; the {@code #} may be left out, since shells take it for a comment. */
  public static AirId parse(String text) {
    Matcher id = FORM.matcher(text.strip());
    if (!id.matches() || Long.parseLong(id.group(2)) > Integer.MAX_VALUE) {
      throw new BadInputException(
          "'" + text + "' is not an AIR id. Write #type:instance, such as '#70:11'.");
    }
    return new AirId(Integer.parseInt(id.group(1)), Integer.parseInt(id.group(2)));
  }

  @Override
  public int compareTo(AirId other) {
    return type != other.type
        ? Integer.compare(type, other.type)
        : Integer.compare(instance, other.instance);
  }

  @Override
  public String toString() {
    return "#" + type + ":" + instance;
  }
}
