package org.airgraph.viz.picture;

import java.io.OutputStream;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Dash;
import org.airgraph.viz.io.Markup;
import org.airgraph.viz.layout.Box;
import org.airgraph.viz.layout.Figure;
import org.airgraph.viz.layout.Label;

/**
 * SVG with presentation attributes only, which every editor keeps. Each node and link is a group
 * whose {@code data-} attributes say what it is.
 */
public final class SvgCanvas implements Canvas {
  private final Markup svg;

  private SvgCanvas(Markup svg) {
    this.svg = svg;
  }

  /** Writes a document, and returns how many characters were replaced. */
  public static long write(Figure figure, OutputStream out) {
    return write(new Painter(figure), figure.title(), figure.provenanceText(), out);
  }

  static long write(Drawing drawing, String title, String provenance, OutputStream out) {
    Markup svg = Markup.document(out);
    writeElement(drawing, title, provenance, svg);
    return svg.finish();
  }

  static void writeElement(Figure figure, Markup svg) {
    writeElement(new Painter(figure), figure.title(), figure.provenanceText(), svg);
  }

  private static void writeElement(Drawing drawing, String title, String provenance, Markup svg) {
    svg.start("svg").set("xmlns", "http://www.w3.org/2000/svg");
    svg.set("width", drawing.width()).set("height", drawing.height());
    svg.set("viewBox", "0 0 " + drawing.width() + " " + drawing.height());
    svg.set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif").line();
    svg.start("title").text(title).end().line();
    svg.start("metadata").text(provenance).end().line();
    svg.start("rect")
        .set("width", "100%")
        .set("height", "100%")
        .set("fill", Colour.WHITE)
        .end()
        .line();
    drawing.paint(new SvgCanvas(svg));
    svg.end().line();
  }

  @Override
  public void group(String kind, Map<String, String> facts, Runnable shapes) {
    svg.start("g").set("class", kind);
    facts.forEach((name, fact) -> svg.set("data-" + name, fact));
    shapes.run();
    svg.end().line();
  }

  @Override
  public void disc(double x, double y, double radius, Colour fill, Stroke outline) {
    svg.start("circle").set("cx", x).set("cy", y).set("r", radius).set("fill", fill);
    endWith(outline);
  }

  @Override
  public void box(Box box, Colour fill) {
    svg.start("rect").set("x", box.left()).set("y", box.top());
    svg.set("width", box.width()).set("height", box.height()).set("fill", fill).end();
  }

  @Override
  public void line(double fromX, double fromY, double toX, double toY, Stroke stroke) {
    svg.start("line").set("x1", fromX).set("y1", fromY).set("x2", toX).set("y2", toY);
    endWith(stroke);
  }

  private void endWith(Stroke stroke) {
    svg.set("stroke", stroke.colour()).set("stroke-width", stroke.width());
    if (stroke.dash() != Dash.SOLID) {
      svg.set(
          "stroke-dasharray",
          stroke.dash().lengths().stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }
    svg.end();
  }

  @Override
  public void text(String text, double x, double baseline, Anchor anchor, Type type) {
    startText(x, baseline, anchor, type.halo());
    endText(text, type);
  }

  /** In one element the two cannot overlap, however wide the reader's font is. */
  @Override
  public void textBesideCaption(
      Label label, double x, double baseline, Anchor anchor, Type large, Type small) {
    boolean captionFirst = anchor == Anchor.END;
    startText(x, baseline, anchor, large.halo());
    svg.start("tspan");
    endText(captionFirst ? label.caption() : label.text(), captionFirst ? small : large);
    svg.start("tspan").set("dx", Label.CAPTION_GAP);
    endText(captionFirst ? label.text() : label.caption(), captionFirst ? large : small);
    svg.end();
  }

  private void startText(double x, double baseline, Anchor anchor, boolean halo) {
    svg.start("text").set("x", x).set("y", baseline);
    if (anchor != Anchor.START) {
      svg.set("text-anchor", anchor.name().toLowerCase(Locale.ROOT));
    }
    if (halo) {
      svg.set("stroke", Colour.WHITE).set("stroke-width", 3).set("stroke-linejoin", "round");
      svg.set("paint-order", "stroke");
    }
  }

  private void endText(String text, Type type) {
    svg.set("font-size", type.size()).set("fill", type.colour());
    if (type.bold()) {
      svg.set("font-weight", "bold");
    }
    svg.text(text).end();
  }
}
