package org.airgraph.loader.type;

import java.util.Optional;
import org.airgraph.loader.LoadOptions.DateOrder;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.model.Field.Kind;

/** Kinds of value that are read alike. Each has two rival conventions, 0 and 1. */
enum Family {
  /** The decimal point and the decimal comma. */
  NUMBERS,
  /** Day first and month first; year first, which is only read on request, is 2. */
  DATES,
  BOOLEANS;

  private static final int SAMPLE = 256;

  Spelling spelling(int convention) {
    return switch (this) {
      case NUMBERS -> new NumberSpelling(convention == 0 ? '.' : ',');
      case DATES ->
          new DateSpelling(
              convention == 0 ? DateOrder.DMY : convention == 1 ? DateOrder.MDY : DateOrder.YMD);
      case BOOLEANS -> new BooleanSpelling();
    };
  }

  static Optional<Family> of(Kind kind) {
    return switch (kind) {
      case TEXT -> Optional.empty();
      case INTEGER, DECIMAL -> Optional.of(NUMBERS);
      case DATE, TIME, TIMESTAMP -> Optional.of(DATES);
      case BOOLEAN -> Optional.of(BOOLEANS);
    };
  }

  /** The family that fits most of a sample of the atoms, if any fits one. */
  static Optional<Family> likeliest(AtomDictionary atoms, boolean yearFirst) {
    Family best = null;
    int bestCount = 0;
    int step = Math.max(1, atoms.size() / SAMPLE);
    for (Family family : values()) {
      Spelling one = family.spelling(family == DATES && yearFirst ? 2 : 0);
      Spelling other = family.spelling(1);
      int count = 0;
      for (int code = 0; code < atoms.size(); code += step) {
        count += fits(one, atoms, code) || fits(other, atoms, code) ? 1 : 0;
      }
      if (count > bestCount) {
        best = family;
        bestCount = count;
      }
    }
    return Optional.ofNullable(best);
  }

  private static boolean fits(Spelling spelling, AtomDictionary atoms, int code) {
    return !Double.isNaN(spelling.number(atoms.page(code), atoms.start(code), atoms.length(code)));
  }
}
