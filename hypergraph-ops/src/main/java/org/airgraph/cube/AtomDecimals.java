package org.airgraph.cube;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.airgraph.expressions.aggregate.DecimalSum;
import org.airgraph.join.SnapshotCache;
import org.airgraph.model.Codes;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;
import org.airgraph.model.Hypergraph;

/** A number for each atom of a field and for its nulls, as {@link Decimals} of one scale. */
final class AtomDecimals {
  /** For numbers that are not all decimals of up to 15 digits at one scale. */
  private static final AtomDecimals INEXACT = new AtomDecimals(new long[0], 0, Double.MAX_VALUE);

  /** By code + 1. */
  private final long[] values;

  private final int scale;
  private final double magnitude;

  private AtomDecimals(long[] values, int scale, double magnitude) {
    this.values = values;
    this.scale = scale;
    this.magnitude = magnitude;
  }

  /** The numbers of the atoms themselves. */
  static AtomDecimals of(Hypergraph graph, Field field) {
    Dictionary dictionary = graph.dictionary(field);
    return SnapshotCache.of(graph)
        .get(
            AtomDecimals.class,
            field,
            () -> of(dictionary.size(), atom -> atom < 0 ? Double.NaN : dictionary.number(atom)));
  }

  /** A number, or NaN, for {@link Codes#NULL} and each code below {@code atoms}. */
  static AtomDecimals of(int atoms, IntToDoubleFunction numberOf) {
    double[] numbers = new double[atoms + 1];
    int scale = 0;
    double largest = 0;
    for (int atom = Codes.NULL; atom < atoms; atom++) {
      double number = numbers[atom + 1] = numberOf.applyAsDouble(atom);
      if (!Double.isNaN(number)) {
        int decimals = DecimalSum.scale(number);
        if (decimals < 0 || decimals > Decimals.MAX_SCALE) {
          return INEXACT;
        }
        scale = Math.max(scale, decimals);
        largest = Math.max(largest, Math.abs(number));
      }
    }
    double unit = (double) Decimals.unit(scale);
    if (largest * unit >= 1e15) {
      return INEXACT;
    }
    long[] values = new long[numbers.length];
    Arrays.setAll(
        values, at -> Double.isNaN(numbers[at]) ? Decimals.NULL : Math.round(numbers[at] * unit));
    return new AtomDecimals(values, scale, Math.ceil(largest * unit));
  }

  int scale() {
    return scale;
  }

  double magnitude() {
    return magnitude;
  }

  void gather(int[] atoms, int count, long[] out) {
    for (int at = 0; at < count; at++) {
      out[at] = values[atoms[at] + 1];
    }
  }
}
