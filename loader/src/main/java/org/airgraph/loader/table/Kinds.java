package org.airgraph.loader.table;

import java.util.EnumSet;
import org.airgraph.model.Field.Kind;

/** How kinds of value combine in one column or field. */
public final class Kinds {
  private Kinds() {}

  /** The narrowest kind that holds values of both. */
  public static Kind common(Kind one, Kind other) {
    if (one == other) {
      return one;
    }
    EnumSet<Kind> both = EnumSet.of(one, other);
    if (both.equals(EnumSet.of(Kind.INTEGER, Kind.DECIMAL))) {
      return Kind.DECIMAL;
    }
    return both.equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP)) ? Kind.TIMESTAMP : Kind.TEXT;
  }
}
