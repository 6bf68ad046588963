package org.airgraph.viz.picture;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.airgraph.ops.State;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Edges;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.Palette;
import org.airgraph.viz.layout.Box;
import org.airgraph.viz.layout.Figure;
import org.airgraph.viz.layout.Label;
import org.airgraph.viz.layout.Layout;

/** Draws a figure: the legend at the left, then links, then each disc with its label. */
final class Painter implements Drawing {
  static final Colour INK = new Colour(0x1c2128);
  static final Colour FAINT_INK = new Colour(0x626b76);
  private static final Colour EXCLUDED_INK = new Colour(0x8c8c8c);
  private static final double MARGIN = 22;

  private final Figure figure;
  private final List<Node> nodes;
  private final LegendPainter legend;
  private final Box bounds;
  private final double left;
  private final double top;

  Painter(Figure figure) {
    this.figure = figure;
    nodes = List.copyOf(figure.graph().nodes());
    legend = new LegendPainter(figure.graph().legend());
    bounds = figure.layout().bounds(figure.graph());
    left = Math.rint(legend.width() + MARGIN - bounds.left());
    top = Math.rint((height() - bounds.height()) / 2 - bounds.top());
  }

  @Override
  public int width() {
    return (int) Math.ceil(legend.width() + bounds.width() + 2 * MARGIN);
  }

  @Override
  public int height() {
    return (int) Math.ceil(Math.max(legend.height(), bounds.height() + 2 * MARGIN));
  }

  @Override
  public void paint(Canvas canvas) {
    canvas.group("legend", Map.of(), () -> legend.paint(canvas, height()));
    canvas.group(
        "graph",
        Map.of(),
        () -> {
          IntStream.range(0, figure.graph().edges().size())
              .forEach(edge -> paintEdge(canvas, edge));
          IntStream.range(0, nodes.size()).forEach(node -> paintNode(canvas, node));
        });
  }

  private void paintEdge(Canvas canvas, int edge) {
    Edges edges = figure.graph().edges();
    Edges.Style style = edges.style(edge);
    int source = edges.source(edge);
    int target = edges.target(edge);
    Map<String, String> facts = new TreeMap<>();
    facts.put("source", nodes.get(source).id());
    facts.put("target", nodes.get(target).id());
    facts.put("column", style.name());
    facts.put("count", Integer.toString(edges.weight(edge)));
    double width =
        (style.key() ? 1.7 : 0.9)
            + (style.key() ? 0.4 : 0.15) * StrictMath.log10(edges.weight(edge));
    Canvas.Stroke stroke = new Canvas.Stroke(style.colour(), width, style.dash());
    canvas.group(
        "link", facts, () -> canvas.line(x(source), y(source), x(target), y(target), stroke));
  }

  private void paintNode(Canvas canvas, int index) {
    Node node = nodes.get(index);
    Map<String, String> facts = new TreeMap<>();
    facts.put("id", node.id());
    facts.put("kind", node.kind().name().toLowerCase(Locale.ROOT));
    facts.put("type", node.type());
    facts.put("label", node.label());
    facts.put("state", node.state().name().toLowerCase(Locale.ROOT));
    canvas.group(
        "node",
        facts,
        () -> {
          paintDisc(canvas, x(index), y(index), node.look(), node.ringed(), node.kind().isFolded());
          figure.layout().label(index).ifPresent(placed -> paintLabel(canvas, index, placed));
        });
  }

  /** A disc with its monogram. A folded node has a second disc behind it, a ringed one a ring. */
  static void paintDisc(
      Canvas canvas, double x, double y, Node.Look look, boolean ringed, boolean stacked) {
    Colour fill = look.fill();
    double radius = look.radius();
    Canvas.Stroke outline = new Canvas.Stroke(look.outline(), 0.9);
    if (ringed) {
      canvas.disc(x, y, radius + 2.8, Colour.WHITE, new Canvas.Stroke(Colour.BLACK, 2.4));
    }
    if (stacked) {
      canvas.disc(x + 2.4, y - 2.4, radius, fill.lighter(0.55), outline);
    }
    canvas.disc(x, y, radius, fill, outline);
    if (!look.monogram().isEmpty()) {
      double size = Math.min(14, radius * 0.88);
      Colour ink = fill.equals(Palette.EXCLUDED) ? EXCLUDED_INK : fill.ink();
      Canvas.Type type = new Canvas.Type(size, true, ink, false);
      canvas.text(look.monogram(), x, y + size * 0.35, Canvas.Anchor.MIDDLE, type);
    }
  }

  private void paintLabel(Canvas canvas, int index, Layout.Placed placed) {
    Label label = placed.label();
    Box box = placed.box();
    State state = nodes.get(index).state();
    boolean live = state == State.SELECTED || state == State.POSSIBLE;
    Canvas.Type large =
        new Canvas.Type(Label.TEXT_SIZE, label.bold(), live ? INK : EXCLUDED_INK, true);
    Canvas.Type small =
        new Canvas.Type(Label.CAPTION_SIZE, false, live ? FAINT_INK : EXCLUDED_INK, true);
    double baseline = top + box.top() + 12;
    double centre = figure.layout().x(index);
    Canvas.Anchor anchor = Canvas.Anchor.MIDDLE;
    double x = x(index);
    if (box.left() > centre || box.right() < centre) {
      anchor = box.left() > centre ? Canvas.Anchor.START : Canvas.Anchor.END;
      x = left + (box.left() > centre ? box.left() : box.right());
    }
    if (label.stacked()) {
      canvas.text(label.text(), x, baseline, anchor, large);
      canvas.text(label.caption(), x, baseline + 11.5, anchor, small);
    } else if (label.caption().isEmpty()) {
      canvas.text(label.text(), x, baseline, anchor, large);
    } else {
      canvas.textBesideCaption(label, x, baseline, anchor, large, small);
    }
  }

  private double x(int node) {
    return left + figure.layout().x(node);
  }

  private double y(int node) {
    return top + figure.layout().y(node);
  }
}
