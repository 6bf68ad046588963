package org.airgraph.loader.script;

import it.unimi.dsi.fastutil.doubles.Double2IntMap;
import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import org.airgraph.expressions.Dual;
import org.airgraph.loader.merge.NumberScan;
import org.airgraph.model.Codes;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Value;

/** Looks into a field of the earlier data as a script would, without copying it. */
final class EarlierAtoms {
  private static final int BATCH = 1024;

  private EarlierAtoms() {}

  /** For each atom of a column, the equal one in the field; null for those that no row holds. */
  static int[] find(Dictionary field, Cells cells) {
    Atoms atoms = cells.atoms();
    int[] codes = new int[atoms.size()];
    Arrays.fill(codes, Codes.NULL);
    Double2IntMap unspelled = new Double2IntOpenHashMap();
    int[] held = cells.heldCodes();
    for (int atom : held) {
      Dual value = atoms.value(atom);
      for (int code : field.find(value.text()).toArray()) {
        if (codes[atom] == Codes.NULL && Double.compare(field.number(code), value.number()) == 0) {
          codes[atom] = code;
        }
      }
      if (codes[atom] == Codes.NULL && atoms.isNumber(atom)) {
        unspelled.put(value.number(), Codes.NULL);
      }
    }
    NumberScan.forEach(
        field,
        unspelled.keySet(),
        code -> {
          Value value = field.value(code);
          if (!Dual.of(value).isCode()) {
            unspelled.replace(value.number(), Codes.NULL, code);
          }
        });
    for (int atom : held) {
      if (codes[atom] == Codes.NULL && atoms.isNumber(atom)) {
        codes[atom] = unspelled.get(atoms.number(atom));
      }
    }
    return codes;
  }

  /** The texts of a column, and those of its values that have its highest number. */
  static Stream<Dual> highest(Dictionary field, Codes column) {
    BitSet held = new BitSet(field.size() + 1);
    int[] batch = new int[BATCH];
    for (int from = 0; from < column.size(); from += BATCH) {
      int count = Math.min(BATCH, column.size() - from);
      column.read(from, count, batch);
      for (int i = 0; i < count; i++) {
        if (batch[i] != Codes.NULL) {
          held.set(batch[i]);
        }
      }
    }
    double most =
        held.stream().mapToDouble(field::number).filter(Double::isFinite).max().orElse(Double.NaN);
    return held.stream()
        .filter(code -> !(field.number(code) < most))
        .mapToObj(code -> Dual.of(field.value(code)));
  }
}
