package org.airgraph.viz.data;

import java.io.OutputStream;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Edges;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.StyledGraph;
import org.airgraph.viz.io.Markup;
import org.airgraph.viz.layout.Figure;

/** GEXF in the 1.2 namespace, which Gephi and every release of NetworkX read. */
public final class GexfWriter {
  private GexfWriter() {}

  /** Returns how many characters were replaced. */
  public static long write(Figure figure, OutputStream out) {
    Markup xml = Markup.document(out).start("gexf").set("xmlns", "http://www.gexf.net/1.2draft");
    xml.set("xmlns:viz", "http://www.gexf.net/1.2draft/viz").set("version", "1.2").line();
    xml.start("meta").start("creator").text("airgraph").end();
    xml.start("description").text(figure.provenanceText()).end().end().line();
    xml.start("graph").set("defaultedgetype", "directed").set("mode", "static").line();
    xml.start("attributes").set("class", "node").set("mode", "static").line();
    for (Attribute attribute : Attribute.values()) {
      xml.start("attribute").set("id", attribute.key()).set("title", attribute.key());
      xml.set("type", "string").end().line();
    }
    xml.end().line().start("attributes").set("class", "edge").set("mode", "static");
    xml.start("attribute")
        .set("id", "interaction")
        .set("title", "interaction")
        .set("type", "string");
    xml.end().end().line().start("nodes").line();
    for (int node = 0; node < figure.graph().nodes().size(); node++) {
      writeNode(xml, figure, node);
    }
    xml.end().line().start("edges").line();
    for (int edge = 0; edge < figure.graph().edges().size(); edge++) {
      writeEdge(xml, figure.graph(), edge);
    }
    return xml.finish();
  }

  private static void writeNode(Markup xml, Figure figure, int index) {
    Node node = figure.graph().nodes().get(index);
    xml.start("node").set("id", node.id()).set("label", node.label()).start("attvalues");
    for (Attribute attribute : Attribute.values()) {
      if (!attribute.of(node).isEmpty()) {
        xml.start("attvalue").set("for", attribute.key()).set("value", attribute.of(node)).end();
      }
    }
    writeColour(xml.end(), node.look().fill());
    xml.start("viz:size").set("value", node.look().radius()).end();
    // In Gephi y points up. NetworkX needs a z.
    xml.start("viz:position")
        .set("x", figure.layout().x(index))
        .set("y", -figure.layout().y(index));
    xml.set("z", 0).end().end().line();
  }

  private static void writeEdge(Markup xml, StyledGraph graph, int edge) {
    Edges.Style style = graph.edges().style(edge);
    xml.start("edge").set("id", edge).set("source", graph.sourceId(edge));
    // Gephi merges parallel edges unless their kinds differ.
    xml.set("target", graph.targetId(edge)).set("label", style.name()).set("kind", style.name());
    xml.start("attvalues").start("attvalue").set("for", "interaction").set("value", style.name());
    writeColour(xml.end().end(), style.colour());
    xml.end().line();
  }

  private static void writeColour(Markup xml, Colour colour) {
    xml.start("viz:color")
        .set("r", colour.red())
        .set("g", colour.green())
        .set("b", colour.blue())
        .end();
  }
}
