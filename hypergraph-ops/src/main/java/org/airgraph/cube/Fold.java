package org.airgraph.cube;

import org.airgraph.expressions.Dual;

/** One thread's running state of one aggregation, for every group. */
interface Fold {
  /**
   * Takes a batch of rows.
   *
   * @param inputs a column of codes for each of the aggregation's {@link Inputs}
   * @param groups the group of each row, below {@code groupCount}
   */
  void add(int[][] inputs, int[] groups, int count, int groupCount);

  /** The result for a group that was counted in a call of {@link #add}, or of no rows for -1. */
  Dual result(int group);

  /** A fold whose rows can be shared out among threads. */
  interface Mergeable extends Fold {
    /** Adds another thread's state, whose group {@code g} is {@code groups[g]} here. */
    void merge(Fold other, int[] groups, int groupCount);
  }

  /** A fold that keeps just a number or two for a group, and whose results are plain numbers. */
  interface Numeric extends Mergeable {
    /** The {@link #result} without an object around it; NaN for NULL. */
    double number(int group);

    @Override
    default Dual result(int group) {
      return Dual.of(number(group));
    }
  }
}
