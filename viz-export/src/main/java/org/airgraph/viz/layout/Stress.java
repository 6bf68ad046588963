package org.airgraph.viz.layout;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.airgraph.model.Cancellation;

/**
 * The overall shape of a connected graph: distances on the page follow distances along links. It
 * minimises stress by stochastic gradient descent over pairs (Zheng, Pawar and Goodman).
 */
final class Stress {
  private static final int PASSES = 24;
  private static final int MAX_STARTS = 12;
  private static final int PAIR_BUDGET = 1_500_000;
  private static final double PAGE_RATIO = 1.5;
  private static final double LINK_LENGTH = 55;
  private static final double SLACK_FACTOR = 1.8;

  private final List<Hub> hubs;
  private final double[][] distances;
  private final int[] pairs;
  private final Random random = new Random(1);

  Stress(List<Hub> hubs) {
    this.hubs = hubs;
    int size = hubs.size();
    double[] girths = hubs.stream().mapToDouble(Hub::girth).toArray();
    distances = new double[size][];
    IntArrayList all = new IntArrayList();
    for (int from = 0; from < size; from++) {
      distances[from] = distancesFrom(hubs.get(from), girths);
      for (int to = 0; to < from; to++) {
        all.add((from << 16) | to);
      }
    }
    pairs = all.toIntArray();
  }

  private double[] distancesFrom(Hub start, double[] girths) {
    double[] distance = new double[hubs.size()];
    Arrays.fill(distance, Double.POSITIVE_INFINITY);
    distance[start.index] = 0;
    Deque<Hub> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Hub hub = waiting.remove();
      for (Hub.Tie tie : hub.ties) {
        Hub next = tie.other();
        double crowd = 2.0 * Math.max(hub.ties.size(), next.ties.size());
        double length = LINK_LENGTH + crowd + girths[hub.index] + girths[next.index];
        double through = distance[hub.index] + length * (tie.slack() ? SLACK_FACTOR : 1);
        if (through < distance[next.index]) {
          distance[next.index] = through;
          waiting.add(next);
        }
      }
    }
    return distance;
  }

  /** Moves the hubs to the best of several starts, turned to suit a page. */
  void arrange() {
    int starts = Math.max(1, Math.min(MAX_STARTS, PAIR_BUDGET / (PASSES * (pairs.length + 1))));
    double[] best = new double[2 * hubs.size()];
    double lowest = Double.POSITIVE_INFINITY;
    for (int start = 0; start < starts; start++) {
      double[] points = descend();
      apply(points);
      double cost = starts == 1 ? 0 : crossings() + 60 * meanStress(points);
      if (cost < lowest) {
        lowest = cost;
        best = points;
      }
    }
    apply(levelled(best));
  }

  private double[] descend() {
    double[] points = random.doubles(2L * hubs.size(), 0, 500).toArray();
    double longest = 1;
    for (int pair : pairs) {
      longest = Math.max(longest, distances[pair >> 16][pair & 0xffff]);
    }
    double step = longest * longest;
    double cooling = StrictMath.pow(200 / step, 1.0 / (PASSES - 1));
    for (int pass = 0; pass < PASSES; pass++, step *= cooling) {
      Cancellation.check();
      if (pass % 4 == 0) {
        IntArrays.shuffle(pairs, random);
      }
      pull(points, step);
    }
    return points;
  }

  private void pull(double[] points, double step) {
    for (int pair : pairs) {
      int one = 2 * (pair >> 16);
      int other = 2 * (pair & 0xffff);
      double wanted = distances[one / 2][other / 2];
      double across = points[one] - points[other];
      double down = points[one + 1] - points[other + 1];
      double apart = Math.sqrt(across * across + down * down) + 1e-6;
      double share = Math.min(1, step / (wanted * wanted)) * (apart - wanted) / (2 * apart);
      points[one] -= share * across;
      points[one + 1] -= share * down;
      points[other] += share * across;
      points[other + 1] += share * down;
    }
  }

  private double meanStress(double[] points) {
    double sum = 0;
    for (int pair : pairs) {
      int one = pair >> 16;
      int other = pair & 0xffff;
      Segment line =
          new Segment(
              points[2 * one], points[2 * one + 1], points[2 * other], points[2 * other + 1]);
      double error = line.length() / distances[one][other] - 1;
      sum += error * error;
    }
    return sum / (pairs.length + 1);
  }

  private int crossings() {
    List<Segment> lines = PictureLayout.lines(hubs);
    int crossings = 0;
    for (int one = 0; one < lines.size(); one++) {
      for (int other = 0; other < one; other++) {
        crossings += lines.get(one).crosses(lines.get(other)) ? 1 : 0;
      }
    }
    return crossings;
  }

  /** The points about their centre, turned so that they and their labels fit a page best. */
  private double[] levelled(double[] points) {
    double[] centre = new double[2];
    for (int at = 0; at < points.length; at++) {
      centre[at % 2] += points[at] * 2 / points.length;
    }
    double[] best = points;
    double narrowest = Double.POSITIVE_INFINITY;
    for (int degrees = 0; degrees < 180; degrees += 10) {
      double cos = StrictMath.cos(Math.toRadians(degrees));
      double sin = StrictMath.sin(Math.toRadians(degrees));
      double[] turned = new double[points.length];
      Box page = Box.around(0, 0, 0);
      for (Hub hub : hubs) {
        double x = points[2 * hub.index] - centre[0];
        double y = points[2 * hub.index + 1] - centre[1];
        turned[2 * hub.index] = x * cos + y * sin;
        turned[2 * hub.index + 1] = y * cos - x * sin;
        double side = hub.widestLeaf();
        page = page.union(new Box(-side, 0, side, 0).moved(x * cos + y * sin, y * cos - x * sin));
      }
      double width = Math.max(page.width(), page.height() * PAGE_RATIO);
      if (width < narrowest) {
        narrowest = width;
        best = turned;
      }
    }
    return best;
  }

  private void apply(double[] points) {
    for (Hub hub : hubs) {
      hub.x = points[2 * hub.index];
      hub.y = points[2 * hub.index + 1];
    }
  }
}
