package org.airgraph.cube;

import it.unimi.dsi.fastutil.longs.LongArrays;

/** {@code Count(field)}. */
final class CountFold implements Fold.Numeric {
  private long[] counts = {};

  @Override
  public void add(int[][] inputs, int[] groups, int count, int groupCount) {
    counts = LongArrays.grow(counts, groupCount);
    long[] totals = counts;
    int[] atoms = inputs[0];
    for (int at = 0; at < count; at++) {
      totals[groups[at]] += ~atoms[at] >>> 31;
    }
  }

  @Override
  public void merge(Fold other, int[] groups, int groupCount) {
    counts = LongArrays.grow(counts, groupCount);
    for (int group = 0; group < groups.length; group++) {
      counts[groups[group]] += ((CountFold) other).counts[group];
    }
  }

  @Override
  public double number(int group) {
    return group < 0 ? 0 : (double) counts[group];
  }
}
