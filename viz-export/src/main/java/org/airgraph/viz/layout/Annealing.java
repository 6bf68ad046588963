package org.airgraph.viz.layout;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Refines positions by simulated annealing, one hub at a time, on what a reader notices: labels
 * that collide, lines through labels, crossings, long links and wasted room.
 */
final class Annealing {
  private static final int MAX_SWEEPS = 420;
  private static final int ROUNDS = 14;

  /** Bounds the work on a large picture, in tests of one line or box against another. */
  private static final long TEST_BUDGET = 36_000_000;

  private static final double MARGIN = 5;
  private static final double CROSSING = 1.6;
  private static final double LINE_THROUGH_DISC = 6;
  private static final double LINE_THROUGH_LABELS = 2.4;
  private static final double OVERLAP = 2;
  private static final double OVERLAP_PER_PIXEL = 0.3;
  private static final double LINK_LENGTH = 62;
  private static final double GRAVITY = 0.0035;

  private final List<Hub> hubs;
  private final Random random = new Random(1);

  /** Per hub and relative to it: its disc, then its label and each side of its fan. */
  private final Box[][] shapes;

  /** The shapes where their hubs now are, and the rectangle around those of each hub. */
  private final Box[][] placed;

  private final Box[] outlines;
  private final List<Hub[]> links = new ArrayList<>();
  private final int[][] linksOf;
  private final Segment[] lines;

  Annealing(List<Hub> hubs) {
    this.hubs = hubs;
    shapes = new Box[hubs.size()][];
    placed = new Box[hubs.size()][];
    outlines = new Box[hubs.size()];
    List<IntArrayList> incident = hubs.stream().map(hub -> new IntArrayList()).toList();
    for (Hub hub : hubs) {
      for (Hub.Tie tie : hub.ties) {
        if (hub.index < tie.other().index) {
          incident.get(hub.index).add(links.size());
          incident.get(tie.other().index).add(links.size());
          links.add(new Hub[] {hub, tie.other()});
        }
      }
    }
    linksOf = incident.stream().map(IntArrayList::toIntArray).toArray(int[][]::new);
    lines = new Segment[links.size()];
  }

  void refine() {
    long testsPerSweep = (hubs.size() + 2L * lines.length) * (hubs.size() + lines.length);
    long sweeps = Math.max(1, Math.min(MAX_SWEEPS, TEST_BUDGET / testsPerSweep) / ROUNDS);
    for (int round = 0; round < ROUNDS; round++) {
      // Fans turn away from the links, which move; the last rounds fit around settled fans.
      if (round < ROUNDS - 2) {
        hubs.forEach(this::reshape);
      }
      double heat = 1 - (double) round / (ROUNDS - 1);
      for (int sweep = 0; sweep < sweeps; sweep++) {
        hubs.forEach(hub -> tryMoves(hub, heat));
      }
    }
  }

  private void reshape(Hub hub) {
    List<Segment> own = new ArrayList<>();
    for (Hub.Tie tie : hub.ties) {
      own.add(new Segment(0, 0, tie.other().x - hub.x, tie.other().y - hub.y));
    }
    List<Box> taken = new ArrayList<>();
    Fan fan = new Fan(hub, new Fan.Obstacles(taken, own));
    if (hub.label.width() > 0) {
      taken.add(fan.label());
    }
    List<Box> shape = new ArrayList<>(List.of(Box.around(0, 0, hub.radius)));
    shape.addAll(taken);
    Map<Integer, Box> quarters = new TreeMap<>();
    for (Fan.Seat seat : fan.seats()) {
      quarters.merge((seat.x() > 0 ? 2 : 0) + (seat.y() > 0 ? 1 : 0), seat.box(), Box::union);
    }
    shape.addAll(quarters.values());
    shapes[hub.index] = shape.stream().map(box -> box.grown(MARGIN)).toArray(Box[]::new);
    move(hub, hub.x, hub.y);
  }

  private void move(Hub hub, double x, double y) {
    hub.x = x;
    hub.y = y;
    Box[] shape = shapes[hub.index];
    Box[] moved = new Box[shape.length];
    Box outline = hub.disc();
    for (int part = 0; part < shape.length; part++) {
      moved[part] = shape[part].moved(x, y);
      outline = outline.union(moved[part]);
    }
    placed[hub.index] = moved;
    outlines[hub.index] = outline;
    for (int link : linksOf[hub.index]) {
      lines[link] = links.get(link)[0].lineTo(links.get(link)[1]);
    }
  }

  private void tryMoves(Hub hub, double heat) {
    double cost = cost(hub, Double.POSITIVE_INFINITY);
    for (int attempt = 0; attempt < 3; attempt++) {
      double x = hub.x;
      double y = hub.y;
      // Now and then a hub jumps to the far side of a neighbour, which small steps never reach.
      boolean jump = !hub.ties.isEmpty() && random.nextInt(6) == 0;
      Hub from = jump ? hub.ties.get(random.nextInt(hub.ties.size())).other() : hub;
      double step = jump ? 320 : (14 + 130 * heat) * random.nextDouble();
      move(
          hub,
          from.x + step * (random.nextDouble() - 0.5),
          from.y + step * (random.nextDouble() - 0.5));
      double allowed = cost - 0.45 * heat * heat * StrictMath.log(1 - random.nextDouble());
      double changed = cost(hub, allowed);
      if (changed < allowed) {
        cost = changed;
      } else {
        move(hub, x, y);
      }
    }
  }

  /**
   * The part of the whole cost that depends on this hub; counting stops once past {@code bound}.
   */
  private double cost(Hub hub, double bound) {
    double cost = GRAVITY * Math.sqrt(0.5 * hub.x * hub.x + 1.3 * hub.y * hub.y) + linkCost(hub);
    for (int other = 0; other < outlines.length && cost < bound; other++) {
      if (other != hub.index && outlines[other].overlaps(outlines[hub.index])) {
        cost += overlap(placed[other], placed[hub.index]);
      }
    }
    for (int link = 0; link < lines.length && cost < bound; link++) {
      cost += obstruction(link, hub.index);
    }
    for (int at = 0; at < linksOf[hub.index].length && cost < bound; at++) {
      cost += lineCost(linksOf[hub.index][at]);
    }
    return cost;
  }

  private double linkCost(Hub hub) {
    double cost = 0;
    for (Hub.Tie tie : hub.ties) {
      double wanted = LINK_LENGTH + hub.radius + tie.other().radius - 22;
      double stretch = hub.lineTo(tie.other()).length() / wanted - 1;
      double pull = Math.sqrt(1 + stretch * stretch) - 1;
      cost += stretch < 0 ? 12 * stretch * stretch : pull * (tie.slack() ? 0.3 : 1);
    }
    return cost;
  }

  private double lineCost(int link) {
    Segment line = lines[link];
    double cost = 0;
    for (Segment other : lines) {
      cost += line.crosses(other) ? CROSSING : 0;
    }
    for (int hub = 0; hub < outlines.length; hub++) {
      cost += obstruction(link, hub);
    }
    return cost;
  }

  private double obstruction(int link, int hub) {
    Segment line = lines[link];
    if (!line.touches(outlines[hub])) {
      return 0;
    }
    Hub[] ends = links.get(link);
    boolean own = ends[0].index == hub || ends[1].index == hub;
    double cost = !own && line.touches(placed[hub][0]) ? LINE_THROUGH_DISC : 0;
    for (int part = 1; part < placed[hub].length; part++) {
      cost += line.touches(placed[hub][part]) ? LINE_THROUGH_LABELS * (own ? 0.3 : 1) : 0;
    }
    return cost;
  }

  private static double overlap(Box[] shape, Box[] other) {
    double cost = 0;
    for (Box one : shape) {
      for (Box two : other) {
        if (one.overlaps(two)) {
          double across = Math.min(one.right() - two.left(), two.right() - one.left());
          double down = Math.min(one.bottom() - two.top(), two.bottom() - one.top());
          cost += OVERLAP + OVERLAP_PER_PIXEL * Math.min(across, down);
        }
      }
    }
    return cost;
  }
}
