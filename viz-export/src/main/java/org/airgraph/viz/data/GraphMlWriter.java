package org.airgraph.viz.data;

import java.io.OutputStream;
import java.util.Arrays;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Dash;
import org.airgraph.viz.graph.Edges;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.StyledGraph;
import org.airgraph.viz.io.Markup;
import org.airgraph.viz.layout.Figure;

/**
 * GraphML with the key names that Gephi styles by and Cytoscape labels by, and on request the
 * graphics that yEd draws.
 */
public final class GraphMlWriter {
  private final Markup xml;
  private final Figure figure;
  private final boolean forYed;

  private GraphMlWriter(Figure figure, boolean forYed, OutputStream out) {
    this.xml = Markup.document(out);
    this.figure = figure;
    this.forYed = forYed;
  }

  /** Returns how many characters were replaced. */
  public static long write(Figure figure, boolean forYed, OutputStream out) {
    return new GraphMlWriter(figure, forYed, out).write();
  }

  private long write() {
    xml.start("graphml").set("xmlns", "http://graphml.graphdrawing.org/xmlns");
    if (forYed) {
      xml.set("xmlns:y", "http://www.yworks.com/xml/graphml").line();
      xml.start("key")
          .set("id", "shape")
          .set("for", "node")
          .set("yfiles.type", "nodegraphics")
          .end();
      xml.start("key")
          .set("id", "line")
          .set("for", "edge")
          .set("yfiles.type", "edgegraphics")
          .end();
    }
    xml.line();
    declare("graph", "string", "provenance");
    declare("node", "string", "label", "name", "color");
    declare(
        "node",
        "string",
        Arrays.stream(Attribute.values()).map(Attribute::key).toArray(String[]::new));
    declare("node", "int", "r", "g", "b");
    declare("node", "double", "size", "x", "y");
    declare("edge", "string", "label", "interaction", "color");
    declare("edge", "int", "r", "g", "b");
    xml.start("graph").set("id", "airgraph").set("edgedefault", "directed").line();
    data("provenance", figure.provenanceText()).line();
    for (int node = 0; node < figure.graph().nodes().size(); node++) {
      writeNode(node);
    }
    for (int edge = 0; edge < figure.graph().edges().size(); edge++) {
      writeEdge(edge);
    }
    return xml.finish();
  }

  private void declare(String owner, String type, String... names) {
    for (String name : names) {
      // Cytoscape wants ids that are unique across nodes and edges.
      xml.start("key").set("id", owner.equals("edge") ? "edge_" + name : name).set("for", owner);
      xml.set("attr.name", name).set("attr.type", type).end().line();
    }
  }

  private void writeNode(int index) {
    Node node = figure.graph().nodes().get(index);
    double x = figure.layout().x(index);
    double y = figure.layout().y(index);
    xml.start("node").set("id", node.id());
    data("label", node.label());
    data("name", node.label());
    for (Attribute attribute : Attribute.values()) {
      if (!attribute.of(node).isEmpty()) {
        data(attribute.key(), attribute.of(node));
      }
    }
    writeColour("", node.look().fill());
    data("size", Markup.decimal(node.look().radius()));
    data("x", Markup.decimal(x));
    // In Gephi y points up.
    data("y", Markup.decimal(-y));
    if (forYed) {
      writeShape(node, x, y);
    }
    xml.end().line();
  }

  private void writeShape(Node node, double x, double y) {
    double radius = node.look().radius();
    xml.start("data").set("key", "shape").start("y:ShapeNode");
    xml.start("y:Geometry").set("x", x - radius).set("y", y - radius);
    xml.set("width", 2 * radius).set("height", 2 * radius).end();
    xml.start("y:Fill").set("color", node.look().fill()).set("transparent", false).end();
    xml.start("y:BorderStyle").set("color", node.border()).set("type", "line");
    xml.set("width", node.ringed() ? 3 : 1).end();
    // yEd renders a label that starts with <html>; a zero-width space keeps it text.
    String label =
        node.label().stripLeading().startsWith("<") ? "\u200B" + node.label() : node.label();
    xml.start("y:NodeLabel").set("modelName", "sides").set("modelPosition", "e").text(label).end();
    xml.start("y:Shape").set("type", "ellipse").end().end().end();
  }

  private void writeEdge(int edge) {
    StyledGraph graph = figure.graph();
    Edges.Style style = graph.edges().style(edge);
    xml.start("edge")
        .set("id", "e" + edge)
        .set("source", graph.sourceId(edge))
        .set("target", graph.targetId(edge));
    data("edge_label", style.name());
    data("edge_interaction", style.name());
    writeColour("edge_", style.colour());
    if (forYed) {
      xml.start("data").set("key", "line").start("y:PolyLineEdge");
      xml.start("y:LineStyle")
          .set("color", style.colour())
          .set("type", style.dash() == Dash.SOLID ? "line" : "dashed");
      xml.set("width", 1).end().start("y:Arrows").set("source", "none").set("target", "none");
      xml.end().end().end();
    }
    xml.end().line();
  }

  private void writeColour(String prefix, Colour colour) {
    data(prefix + "color", colour.toString());
    data(prefix + "r", Integer.toString(colour.red()));
    data(prefix + "g", Integer.toString(colour.green()));
    data(prefix + "b", Integer.toString(colour.blue()));
  }

  private Markup data(String key, String text) {
    return xml.start("data").set("key", key).text(text).end();
  }
}
