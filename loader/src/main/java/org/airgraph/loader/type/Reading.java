package org.airgraph.loader.type;

import java.util.Arrays;
import java.util.BitSet;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.Kinds;
import org.airgraph.model.Field.Kind;

/**
 * The atoms of a column as one spelling reads them.
 *
 * @param numbers by code; NaN for an atom that does not fit
 * @param fitCount how many atoms fit
 * @param padded the atoms that are numbers with leading zeros
 */
@SuppressWarnings("ArrayRecordComponent") // A reading is never compared or hashed.
record Reading(double[] numbers, int fitCount, Kind kind, BitSet padded) {

  static Reading of(AtomDictionary atoms, Spelling spelling) {
    return of(atoms, spelling, 0);
  }

  /** A reading that breaks off, and is good only for its count, once it cannot reach a rival's. */
  static Reading of(AtomDictionary atoms, Spelling spelling, int rivalFitCount) {
    double[] numbers = new double[atoms.size()];
    int fitCount = 0;
    Kind kind = Kind.TEXT;
    BitSet padded = new BitSet();
    for (int code = 0; code < numbers.length; code++) {
      numbers[code] = spelling.number(atoms.page(code), atoms.start(code), atoms.length(code));
      if (!Double.isNaN(numbers[code])) {
        kind = fitCount++ == 0 ? spelling.kind : Kinds.common(kind, spelling.kind);
        if (spelling instanceof NumberSpelling number && number.wasPadded()) {
          padded.set(code);
        }
      } else if (fitCount + numbers.length - 1 - code < rivalFitCount) {
        break;
      }
    }
    return new Reading(numbers, fitCount, kind, padded);
  }

  boolean fits(int code) {
    return !Double.isNaN(numbers[code]);
  }

  /** The first atom that the two read differently, or -1. */
  int firstDifference(Reading other) {
    return Arrays.mismatch(numbers, other.numbers);
  }
}
