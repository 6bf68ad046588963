package org.airgraph.cube;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.airgraph.expressions.Dual;
import org.airgraph.expressions.Evaluator;
import org.airgraph.expressions.syntax.Expression;
import org.airgraph.model.Lazy;

/** The functions that read other rows of a grid: those of a segment, or with TOTAL all. */
final class RowFunctions {
  private RowFunctions() {}

  static Evaluator<Integer> rowNumber(Grid grid, Expression.Call call) {
    boolean whole = call.qualifiers().total();
    return row -> Dual.of(grid.isTotal() ? 0 : grid.segments(whole).position(row) + 1);
  }

  /** {@code Above} or {@code Below}. */
  static Evaluator<Integer> neighbours(
      Grid grid, Expression.Call call, List<Evaluator<Integer>> arguments) {
    int direction = call.is("Above") ? -1 : 1;
    boolean whole = call.qualifiers().total();
    return row -> {
      double offset = arguments.size() > 1 ? arguments.get(1).number(row) : 1;
      double count = arguments.size() > 2 ? arguments.get(2).number(row) : 1;
      if (grid.isTotal() || Double.isNaN(offset) || Double.isNaN(count)) {
        return Dual.NULL;
      }
      Segments segments = grid.segments(whole);
      long first = segments.position(row) + (long) direction * (int) offset;
      long last = first + direction * ((int) count - 1L);
      long low = Math.max(0, direction < 0 ? last : first);
      long high = Math.min(segments.length(row) - 1, direction < 0 ? first : last);
      List<Dual> values = new ArrayList<>();
      for (long step = 0; step <= high - low; step++) {
        int position = (int) (direction < 0 ? high - step : low + step);
        values.add(arguments.get(0).evaluate(segments.rowAt(row, position)));
      }
      return values.size() == 1 ? values.get(0) : Dual.list(values);
    };
  }

  static Evaluator<Integer> rank(Grid grid, Expression.Call call, Evaluator<Integer> measure) {
    Lazy<Dual[]> ranks = Lazy.of(() -> ranks(grid, call.qualifiers().total(), measure));
    return row -> grid.isTotal() ? Dual.NULL : ranks.get()[row];
  }

  private static Dual[] ranks(Grid grid, boolean whole, Evaluator<Integer> measure) {
    double[] numbers = new double[grid.size()];
    Arrays.setAll(numbers, measure::number);
    int[] order =
        IntStream.range(0, numbers.length).filter(r -> !Double.isNaN(numbers[r])).toArray();
    IntArrays.parallelQuickSort(
        order, (left, right) -> Double.compare(numbers[right], numbers[left]));
    int[] unranked =
        IntStream.range(0, numbers.length).filter(r -> Double.isNaN(numbers[r])).toArray();
    Segments segments =
        new Segments(
            IntStream.concat(Arrays.stream(order), Arrays.stream(unranked)).toArray(),
            whole ? new int[0][] : grid.segmentKeys());
    Dual[] ranks = new Dual[numbers.length];
    Arrays.fill(ranks, Dual.NULL);
    for (int row : order) {
      if (ranks[row].isNull()) {
        int first = segments.position(row);
        int end = first + 1;
        while (end < segments.length(row) && numbers[segments.rowAt(row, end)] == numbers[row]) {
          end++;
        }
        Dual rank = tie(first + 1, end, segments.length(row));
        for (int position = first; position < end; position++) {
          ranks[segments.rowAt(row, position)] = rank;
        }
      }
    }
    return ranks;
  }

  /** A tie's number is its end that lies farther from the middle, or the middle if it spans it. */
  private static Dual tie(int low, int high, int rows) {
    double middle = (rows + 1) / 2.0;
    return low == high
        ? Dual.of(low)
        : Dual.of(low + "-" + high, high <= middle ? low : low >= middle ? high : middle);
  }
}
