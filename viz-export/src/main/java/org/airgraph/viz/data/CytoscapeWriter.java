package org.airgraph.viz.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.StyledGraph;
import org.airgraph.viz.io.Json;
import org.airgraph.viz.layout.Figure;

/** Cytoscape JSON. It carries a style sheet, which Cytoscape.js applies and the desktop skips. */
public final class CytoscapeWriter {
  private static final String STYLE =
      """
      [{"selector":"node","style":{"label":"data(label)","background-color":"data(color)",\
      "width":"mapData(size,0,100,0,200)","height":"mapData(size,0,100,0,200)","font-size":12}},\
      {"selector":"node[state='selected']","style":{"border-width":3,"border-color":"#000000"}},\
      {"selector":"edge","style":{"line-color":"data(color)","width":1}}]""";

  private CytoscapeWriter() {}

  /** Returns 0: JSON holds every character. */
  public static long write(Figure figure, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.generator(out)) {
      json.writeStartObject();
      json.writeObjectFieldStart("data");
      JsonMembers.writeProvenance(json, figure);
      json.writeEndObject();
      json.writeBooleanField("directed", true);
      json.writeBooleanField("multigraph", true);
      json.writeFieldName("style");
      json.writeRawValue(STYLE);
      json.writeObjectFieldStart("layout");
      json.writeStringField("name", "preset");
      json.writeEndObject();
      json.writeObjectFieldStart("elements");
      writeNodes(json, figure);
      writeEdges(json, figure.graph());
      json.writeEndObject();
      json.writeEndObject();
    }
    return 0;
  }

  private static void writeNodes(JsonGenerator json, Figure figure) throws IOException {
    json.writeArrayFieldStart("nodes");
    for (int index = 0; index < figure.graph().nodes().size(); index++) {
      Node node = figure.graph().nodes().get(index);
      json.writeStartObject();
      json.writeObjectFieldStart("data");
      json.writeStringField("id", node.id());
      json.writeStringField("name", node.label());
      JsonMembers.writeNode(json, node);
      json.writeEndObject();
      json.writeObjectFieldStart("position");
      JsonMembers.writePosition(json, figure.layout(), index);
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeEdges(JsonGenerator json, StyledGraph graph) throws IOException {
    json.writeArrayFieldStart("edges");
    for (int edge = 0; edge < graph.edges().size(); edge++) {
      json.writeStartObject();
      json.writeObjectFieldStart("data");
      json.writeStringField("id", "e" + edge);
      json.writeStringField("source", graph.sourceId(edge));
      json.writeStringField("target", graph.targetId(edge));
      JsonMembers.writeEdge(json, graph.edges().style(edge));
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
