package org.airgraph.cube;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.airgraph.expressions.aggregate.DecimalSum;
import org.airgraph.join.Maps;
import org.airgraph.join.SnapshotCache;
import org.airgraph.model.Codes;
import org.airgraph.model.Column;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;
import org.airgraph.model.Hypergraph;
import org.jspecify.annotations.Nullable;

/** A number for each atom of a field and for its nulls, as {@link Decimals} of one scale. */
final class AtomDecimals {
  /** For numbers that are not all decimals of up to 15 digits at one scale. */
  private static final AtomDecimals INEXACT = new AtomDecimals(new long[0], 0, Double.MAX_VALUE);

  /** By code + 1. */
  private final long[] values;

  private final int scale;
  private final double magnitude;
  private final long least;
  private final long spread;

  private AtomDecimals(long[] values, int scale, double magnitude) {
    this.values = values;
    this.scale = scale;
    this.magnitude = magnitude;
    LongSummaryStatistics numbers =
        Arrays.stream(values).filter(value -> value != Decimals.NULL).summaryStatistics();
    this.least = numbers.getMin();
    this.spread = numbers.getCount() == 0 ? Long.MAX_VALUE : numbers.getMax() - least;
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
      double number = numberOf.applyAsDouble(atom);
      numbers[atom + 1] = number;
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

  long least() {
    return least;
  }

  /**
   * For each record its value less the {@link #least}, which spares a random read for its atom.
   *
   * @param column one of the field that these are the numbers of
   * @return null if the values do not fit an int, or storing them has not been earned yet
   */
  @Nullable Codes perRecord(Hypergraph graph, Column column, long rows) {
    if (spread >= Integer.MAX_VALUE) {
      return null;
    }
    Codes atoms = graph.codes(column);
    Supplier<Codes> source =
        () -> {
          int[] offsets = new int[values.length - 1];
          Arrays.setAll(
              offsets,
              atom ->
                  values[atom + 1] == Decimals.NULL
                      ? Codes.NULL
                      : (int) (values[atom + 1] - least));
          return Maps.compose(List.of(atoms, Codes.of(offsets)), (int) spread + 1);
        };
    return SnapshotCache.of(graph).earned(Codes.class, column, atoms.size(), rows, source);
  }

  void gather(int[] atoms, int count, long[] out) {
    for (int at = 0; at < count; at++) {
      out[at] = values[atoms[at] + 1];
    }
  }
}
