package org.airgraph.viz.graph;

/** An opaque sRGB colour, as {@code 0xRRGGBB}. */
public record Colour(int rgb) {
  public static final Colour WHITE = new Colour(0xffffff);
  public static final Colour BLACK = new Colour(0);

  public int red() {
    return rgb >> 16;
  }

  public int green() {
    return (rgb >> 8) & 0xff;
  }

  public int blue() {
    return rgb & 0xff;
  }

  /** This colour with a share of white, from 0 to 1. */
  public Colour lighter(double share) {
    return towards(0xff, share);
  }

  /** This colour with a share of black, from 0 to 1. */
  public Colour darker(double share) {
    return towards(0, share);
  }

  private Colour towards(int level, double share) {
    int mixed = 0;
    for (int channel : new int[] {red(), green(), blue()}) {
      mixed = (mixed << 8) | (int) Math.round(channel + (level - channel) * share);
    }
    return new Colour(mixed);
  }

  /** How light it looks, from 0 to 1. */
  public double brightness() {
    return (0.299 * red() + 0.587 * green() + 0.114 * blue()) / 255;
  }

  /** Black or white, whichever reads better on this colour. */
  public Colour ink() {
    return brightness() > 0.55 ? BLACK : WHITE;
  }

  /** {@code #rrggbb}. */
  @Override
  public String toString() {
    return "#" + Integer.toHexString(0x1000000 | rgb).substring(1);
  }
}
