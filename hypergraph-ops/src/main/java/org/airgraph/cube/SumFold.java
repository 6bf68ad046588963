package org.airgraph.cube;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** {@code Sum} or {@code Avg} of a {@link Decimals} term, exact in any order. */
final class SumFold implements Fold.Numeric {
  private final Decimals term;
  private final boolean average;
  private final double unit;
  private final Decimals.Buffers buffers = new Decimals.Buffers();

  /** What no longer fitted the sum of a group. */
  private final Map<Integer, BigInteger> overflow = new HashMap<>();

  private long[] sums = {};
  private long[] counts = {};

  SumFold(Decimals term, boolean average) {
    this.term = term;
    this.average = average;
    this.unit = (double) Decimals.unit(term.scale());
  }

  @Override
  public void add(int[][] inputs, int[] groups, int count, int groupCount) {
    grow(groupCount);
    long[] values = term.evaluate(inputs, count, buffers, 0);
    for (int at = 0; at < count; at++) {
      add(groups[at], values[at] == Decimals.NULL ? 0 : values[at]);
    }
    for (int at = 0; average && at < count; at++) {
      counts[groups[at]] += values[at] == Decimals.NULL ? 0 : 1;
    }
  }

  private void add(int group, long value) {
    long before = sums[group];
    long sum = before + value;
    if (((before ^ sum) & (value ^ sum)) < 0) {
      overflow.merge(group, BigInteger.valueOf(before), BigInteger::add);
      sum = value;
    }
    sums[group] = sum;
  }

  private void grow(int groupCount) {
    sums = LongArrays.grow(sums, groupCount);
    counts = average ? LongArrays.grow(counts, groupCount) : counts;
  }

  @Override
  public void merge(Fold other, int[] groups, int groupCount) {
    grow(groupCount);
    SumFold that = (SumFold) other;
    for (int group = 0; group < groups.length; group++) {
      add(groups[group], that.sums[group]);
      if (average) {
        counts[groups[group]] += that.counts[group];
      }
    }
    that.overflow.forEach((group, rest) -> overflow.merge(groups[group], rest, BigInteger::add));
  }

  @Override
  public double number(int group) {
    if (group < 0) {
      return average ? Double.NaN : 0;
    }
    return average ? sum(group) / (double) counts[group] : sum(group);
  }

  private double sum(int group) {
    if (overflow.isEmpty() && (double) Math.abs(sums[group] / 2) < 0x1p52) {
      return (double) sums[group] / unit;
    }
    BigInteger sum =
        overflow.getOrDefault(group, BigInteger.ZERO).add(BigInteger.valueOf(sums[group]));
    return new BigDecimal(sum, term.scale()).doubleValue();
  }
}
