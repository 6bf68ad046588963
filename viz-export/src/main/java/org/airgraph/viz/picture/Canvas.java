package org.airgraph.viz.picture;

import java.util.Map;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Dash;
import org.airgraph.viz.layout.Box;
import org.airgraph.viz.layout.Label;

/** The few shapes that a picture is made of, in pixels from its top left corner. */
interface Canvas {
  /** The point of a line of text that its x gives. */
  enum Anchor {
    START(0),
    MIDDLE(0.5),
    END(1);

    /** The share of the text that lies left of the point. */
    final double share;

    Anchor(double share) {
      this.share = share;
    }
  }

  /** How text is set. With a halo it stays legible where a line passes behind it. */
  record Type(double size, boolean bold, Colour colour, boolean halo) {}

  /** How a line is drawn. */
  record Stroke(Colour colour, double width, Dash dash) {
    Stroke(Colour colour, double width) {
      this(colour, width, Dash.SOLID);
    }
  }

  void disc(double x, double y, double radius, Colour fill, Stroke outline);

  void box(Box box, Colour fill);

  void line(double fromX, double fromY, double toX, double toY, Stroke stroke);

  void text(String text, double x, double baseline, Anchor anchor, Type type);

  /** A label on one line, with its text at x and its caption further out. */
  default void textBesideCaption(
      Label label, double x, double baseline, Anchor anchor, Type large, Type small) {
    double past = label.textWidth() + Label.CAPTION_GAP;
    text(label.text(), x, baseline, anchor, large);
    text(label.caption(), anchor == Anchor.END ? x - past : x + past, baseline, anchor, small);
  }

  /** Draws shapes that belong together. Where it can, the canvas keeps the facts with them. */
  default void group(String kind, Map<String, String> facts, Runnable shapes) {
    shapes.run();
  }
}
