package org.airgraph.viz.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.airgraph.viz.graph.Edges;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.io.Json;
import org.airgraph.viz.io.Markup;
import org.airgraph.viz.layout.Figure;
import org.airgraph.viz.layout.Layout;

/** The members that both JSON formats write. */
final class JsonMembers {
  private JsonMembers() {}

  static void writeProvenance(JsonGenerator json, Figure figure) throws IOException {
    json.writeStringField("name", figure.title());
    for (Map.Entry<String, List<String>> facts : figure.provenance().entrySet()) {
      Json.strings(json, facts.getKey(), facts.getValue());
    }
  }

  static void writeNode(JsonGenerator json, Node node) throws IOException {
    json.writeStringField("label", node.label());
    for (Attribute attribute : Attribute.values()) {
      if (!attribute.of(node).isEmpty()) {
        json.writeStringField(attribute.key(), attribute.of(node));
      }
    }
    json.writeStringField("color", node.look().fill().toString());
    json.writeNumberField("size", node.look().radius());
  }

  static void writePosition(JsonGenerator json, Layout layout, int node) throws IOException {
    json.writeFieldName("x");
    json.writeNumber(Markup.decimal(layout.x(node)));
    json.writeFieldName("y");
    json.writeNumber(Markup.decimal(layout.y(node)));
  }

  static void writeEdge(JsonGenerator json, Edges.Style style) throws IOException {
    json.writeStringField("interaction", style.name());
    json.writeStringField("color", style.colour().toString());
  }
}
