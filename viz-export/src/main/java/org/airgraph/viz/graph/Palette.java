package org.airgraph.viz.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Colours that readers with any kind of dichromacy can tell apart. */
public final class Palette {
  /** For what a selection excludes. No hue comes near it. */
  public static final Colour EXCLUDED = new Colour(0xdcdcdc);

  /** For what the colouring says nothing about. */
  public static final Colour NEUTRAL = new Colour(0x97a1ad);

  /** Steps of the viridis scale, dark to light, for ordered values. */
  public static final List<Colour> SCALE =
      colours(0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725);

  /**
   * From the sets that Okabe and Ito, and Tol, made for colour-blind readers; then a green and a
   * brown.
   */
  private static final List<Colour> FIRST =
      colours(
          0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x332288, 0xf0e442, 0x882255,
          0xa8b860, 0x5c3a00);

  /** Past this many the hues repeat, since no further one would be told from the rest. */
  private static final int DISTINCT = 48;

  /** Normal vision, then Machado's matrices for protanopia, deuteranopia and tritanopia. */
  private static final double[][] VISIONS = {
    {1, 0, 0, 0, 1, 0, 0, 0, 1},
    {0.1523, 1.0526, -0.2049, 0.1145, 0.7863, 0.0992, -0.0039, -0.0481, 1.0520},
    {0.3673, 0.8606, -0.2280, 0.2801, 0.6725, 0.0474, -0.0118, 0.0429, 0.9689},
    {1.2555, -0.0767, -0.1788, -0.0784, 0.9308, 0.1476, 0.0047, 0.6914, 0.3039}
  };

  private static final double[] TO_CONES = {
    0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.6300
  };
  private static final double[] TO_OKLAB = {
    0.2105, 0.7936, -0.0041, 1.9780, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087
  };

  private Palette() {}

  /**
   * Hues for {@code count} categories; a longer list starts with every shorter one. Each past the
   * first eleven is the colour farthest from all before it, in the vision that confuses it most.
   */
  public static List<Colour> hues(int count) {
    List<Colour> hues = new ArrayList<>(FIRST);
    List<Candidate> candidates = count > hues.size() ? candidates() : List.of();
    List<Colour> added = Stream.concat(FIRST.stream(), Stream.of(EXCLUDED, NEUTRAL)).toList();
    while (hues.size() < Math.min(count, DISTINCT)) {
      for (Colour colour : added) {
        double[][] seen = appearances(colour);
        candidates.forEach(candidate -> candidate.keepFrom(seen));
      }
      Colour next = Collections.max(candidates, Comparator.comparingDouble(c -> c.gap)).colour;
      hues.add(next);
      added = List.of(next);
    }
    return IntStream.range(0, count).mapToObj(index -> hues.get(index % hues.size())).toList();
  }

  private static final class Candidate {
    final Colour colour;
    final double[][] seen;
    double gap = Double.MAX_VALUE;

    Candidate(Colour colour) {
      this.colour = colour;
      this.seen = appearances(colour);
    }

    void keepFrom(double[][] other) {
      for (int vision = 0; vision < seen.length; vision++) {
        double squares = 0;
        for (int axis = 0; axis < 3; axis++) {
          double apart = seen[vision][axis] - other[vision][axis];
          squares += apart * apart;
        }
        // Most readers have normal vision, so hues keep much farther apart there.
        gap = Math.min(gap, vision == 0 ? squares / 7 : squares);
      }
    }
  }

  /** Colours that are neither near black or white, nor grey, nor glaring. */
  private static List<Candidate> candidates() {
    List<Candidate> candidates = new ArrayList<>();
    int levels = 11;
    for (int index = 0; index < levels * levels * levels; index++) {
      int rgb = 0;
      for (int rest = index, channel = 0; channel < 3; channel++, rest /= levels) {
        rgb = (rgb << 8) | (rest % levels * 24);
      }
      Candidate candidate = new Candidate(new Colour(rgb));
      double[] lab = candidate.seen[0];
      double chroma = Math.sqrt(lab[1] * lab[1] + lab[2] * lab[2]);
      if (lab[0] > 0.36 && lab[0] < 0.86 && chroma > 0.06 && chroma < 0.17) {
        candidates.add(candidate);
      }
    }
    return candidates;
  }

  /** The colour in Oklab, where distance follows perception, once for each kind of vision. */
  private static double[][] appearances(Colour colour) {
    double[] light = {linear(colour.red()), linear(colour.green()), linear(colour.blue())};
    double[][] seen = new double[VISIONS.length][];
    for (int vision = 0; vision < seen.length; vision++) {
      double[] cones = times(TO_CONES, times(VISIONS[vision], light));
      Arrays.setAll(cones, cone -> StrictMath.cbrt(Math.max(0, cones[cone])));
      seen[vision] = times(TO_OKLAB, cones);
    }
    return seen;
  }

  private static double linear(int channel) {
    return StrictMath.pow(channel / 255.0, 2.2);
  }

  private static double[] times(double[] matrix, double[] vector) {
    double[] product = new double[3];
    for (int cell = 0; cell < matrix.length; cell++) {
      product[cell / 3] += matrix[cell] * vector[cell % 3];
    }
    return product;
  }

  private static List<Colour> colours(int... values) {
    return Arrays.stream(values).mapToObj(Colour::new).toList();
  }
}
