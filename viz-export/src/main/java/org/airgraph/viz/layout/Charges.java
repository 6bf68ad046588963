package org.airgraph.viz.layout;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;

/**
 * The repulsion among all points, with distant ones taken together (Barnes and Hut). The tree of
 * halved rectangles is stored depth first, so a walk needs no stack.
 */
final class Charges {
  private static final int BUCKET = 4;

  private final double[] x;
  private final double[] y;
  private final int[] order;

  /** Per cell: the centre of its points, their number, and the square of its longer side. */
  private final float[] cells;

  /** Per cell: the cell after all those inside it, and where its points start in the order. */
  private final int[] next;

  private final int[] first;
  private int size;

  Charges(double[] x, double[] y) {
    this.x = x;
    this.y = y;
    order = IntStream.range(0, x.length).toArray();
    next = new int[2 * x.length];
    first = new int[next.length];
    cells = new float[4 * next.length];
    divide(0, x.length);
  }

  /** The points with near ones together, in which order their walks share the cache. */
  int[] order() {
    return order;
  }

  private void divide(int from, int to) {
    int cell = size++;
    double left = Double.MAX_VALUE;
    double top = Double.MAX_VALUE;
    double right = -Double.MAX_VALUE;
    double bottom = -Double.MAX_VALUE;
    double sumX = 0;
    double sumY = 0;
    for (int at = from; at < to; at++) {
      double pointX = x[order[at]];
      double pointY = y[order[at]];
      left = Math.min(left, pointX);
      right = Math.max(right, pointX);
      top = Math.min(top, pointY);
      bottom = Math.max(bottom, pointY);
      sumX += pointX;
      sumY += pointY;
    }
    double side = Math.max(right - left, bottom - top);
    cells[4 * cell] = (float) (sumX / (to - from));
    cells[4 * cell + 1] = (float) (sumY / (to - from));
    cells[4 * cell + 2] = to - from;
    cells[4 * cell + 3] = (float) (side * side);
    first[cell] = from;
    if (to - from > BUCKET && side > 1e-6) {
      int middle =
          right - left > bottom - top
              ? partition(from, to, x, (left + right) / 2)
              : partition(from, to, y, (top + bottom) / 2);
      divide(from, middle);
      divide(middle, to);
    }
    next[cell] = size;
  }

  private int partition(int from, int to, double[] axis, double boundary) {
    int middle = from;
    for (int at = from; at < to; at++) {
      if (axis[order[at]] < boundary) {
        IntArrays.swap(order, at, middle++);
      }
    }
    return middle;
  }

  /** Puts the force on a point at {@code 2 * point} and the slot after it. */
  void push(int point, double[] forces) {
    double across = 0;
    double down = 0;
    for (int cell = 0; cell < size; ) {
      double right = x[point] - cells[4 * cell];
      double below = y[point] - cells[4 * cell + 1];
      double square = right * right + below * below;
      if (square > cells[4 * cell + 3] + 1e-6) {
        double strength = cells[4 * cell + 2] / square;
        across += right * strength;
        down += below * strength;
        cell = next[cell];
        continue;
      }
      if (next[cell] == cell + 1) {
        int end = first[cell] + Math.min(BUCKET, (int) cells[4 * cell + 2]);
        for (int at = first[cell]; at < end; at++) {
          right = x[point] - x[order[at]];
          below = y[point] - y[order[at]];
          double strength = 1 / (right * right + below * below + 1e-6);
          across += right * strength;
          down += below * strength;
        }
      }
      cell++;
    }
    forces[2 * point] = across;
    forces[2 * point + 1] = down;
  }
}
