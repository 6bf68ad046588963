package org.airgraph.viz.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks the hues with another model of dichromacy (Viénot's) and another measure (CIELAB). */
class PaletteTest {
  /** The shares of red and green in the red, green and blue that each kind of vision sees. */
  private static final double[][] VISIONS = {
    {1, 0, 0, 1, 0},
    {0.1124, 0.8876, 0.1124, 0.8876, 0.004},
    {0.2928, 0.7072, 0.2928, 0.7072, -0.0223}
  };

  @Test
  void hueListsExtendEachOther() {
    assertThat(Palette.hues(100)).hasSize(100).startsWith(Palette.hues(13).toArray(Colour[]::new));
  }

  @Test
  void hueDifferencesAreSeveralTimesWhatIsJustNoticeable() {
    for (double[] vision : VISIONS) {
      assertThat(leastDifference(Palette.hues(11), vision)).isGreaterThan(15);
      assertThat(leastDifference(Palette.hues(30), vision)).isGreaterThan(5);
    }
  }

  private static double leastDifference(List<Colour> hues, double[] vision) {
    double least = Double.MAX_VALUE;
    for (int one = 0; one < hues.size(); one++) {
      for (int other = 0; other < one; other++) {
        double[] a = lab(hues.get(one), vision);
        double[] b = lab(hues.get(other), vision);
        least = Math.min(least, Math.hypot(a[0] - b[0], Math.hypot(a[1] - b[1], a[2] - b[2])));
      }
    }
    return least;
  }

  private static double[] lab(Colour colour, double[] vision) {
    double red = Math.pow(colour.red() / 255.0, 2.2);
    double green = Math.pow(colour.green() / 255.0, 2.2);
    double r = vision[0] * red + vision[1] * green;
    double g = vision[2] * red + vision[3] * green;
    double b = Math.max(0, Math.pow(colour.blue() / 255.0, 2.2) + vision[4] * (red - green));
    double x = Math.cbrt((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505);
    double y = Math.cbrt(0.2126 * r + 0.7152 * g + 0.0722 * b);
    double z = Math.cbrt((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089);
    return new double[] {116 * y - 16, 500 * (x - y), 200 * (y - z)};
  }
}
