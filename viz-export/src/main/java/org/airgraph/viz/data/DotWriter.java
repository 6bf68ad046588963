package org.airgraph.viz.data;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.airgraph.viz.graph.Dash;
import org.airgraph.viz.graph.Edges;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.StyledGraph;
import org.airgraph.viz.io.Markup;
import org.airgraph.viz.layout.Figure;

/** Graphviz's DOT, with positions in points for {@code neato -n}. */
public final class DotWriter {
  private static final double POINTS_PER_INCH = 72;

  /** Graphviz refuses a quoted string of 16 KiB, but joins shorter ones written with a plus. */
  private static final int LONGEST_STRING = 3000;

  private final Writer text;
  private long replaced;

  private DotWriter(OutputStream out) {
    text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
  }

  /** Returns how many characters were replaced. */
  public static long write(Figure figure, OutputStream out) throws IOException {
    DotWriter writer = new DotWriter(out);
    writer.write(figure);
    return writer.replaced;
  }

  private void write(Figure figure) throws IOException {
    text.write("graph airgraph {\ngraph [outputorder=edgesfirst");
    set("provenance", figure.provenanceText());
    text.write(
        "];\nnode [shape=circle, style=filled, fixedsize=shape, fontname=Helvetica, fontsize=10];\n");
    StyledGraph graph = figure.graph();
    for (int node = 0; node < graph.nodes().size(); node++) {
      writeNode(graph.nodes().get(node), figure.layout().x(node), figure.layout().y(node));
    }
    for (int edge = 0; edge < graph.edges().size(); edge++) {
      Edges.Style style = graph.edges().style(edge);
      text.write('"' + graph.sourceId(edge) + "\" -- \"" + graph.targetId(edge) + "\" [style=");
      text.write(style.dash() == Dash.SOLID ? "solid" : "dashed");
      set("color", style.colour().toString());
      set("interaction", style.name());
      text.write("];\n");
    }
    text.write("}\n");
    text.flush();
  }

  private void writeNode(Node node, double x, double y) throws IOException {
    text.write('"' + node.id() + "\" [penwidth=" + (node.ringed() ? 3 : 1));
    // Only in a label does Graphviz expand entities.
    set("label", node.label().replace("&", "&amp;"));
    set("fillcolor", node.look().fill().toString());
    set("color", node.border().toString());
    set("width", Markup.decimal(2 * node.look().radius() / POINTS_PER_INCH));
    set("pos", Markup.decimal(x) + "," + Markup.decimal(-y));
    for (Attribute attribute : Attribute.values()) {
      if (!attribute.of(node).isEmpty()) {
        set(attribute.key(), attribute.of(node));
      }
    }
    text.write("];\n");
  }

  private void set(String name, String value) throws IOException {
    StringBuilder quoted = new StringBuilder(", ").append(name).append("=\"");
    for (int at = 0, run = 0; at < value.length(); at = value.offsetByCodePoints(at, 1)) {
      int letter = value.codePointAt(at);
      if (++run % LONGEST_STRING == 0) {
        quoted.append("\" + \"");
      }
      switch (letter) {
        case '"', '\\' -> quoted.append('\\').append((char) letter);
        case '\n' -> quoted.append("\\n");
        default -> {
          // Graphviz copies labels into SVG as they are.
          boolean legal = Markup.isLegal(letter);
          replaced += legal ? 0 : 1;
          quoted.appendCodePoint(legal ? letter : 0xfffd);
        }
      }
    }
    text.append(quoted.append('"'));
  }
}
