package org.airgraph.viz.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.StyledGraph;
import org.airgraph.viz.io.Json;
import org.airgraph.viz.layout.Figure;

/**
 * The Hypergraph Interchange Format: atoms are its nodes, records its edges, links its incidences.
 */
public final class HifWriter {
  private HifWriter() {}

  /** Returns 0: JSON holds every character. */
  public static long write(Figure figure, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.generator(out)) {
      json.writeStartObject();
      json.writeStringField("network-type", "undirected");
      json.writeObjectFieldStart("metadata");
      JsonMembers.writeProvenance(json, figure);
      json.writeEndObject();
      writeNodes(json, figure, false);
      writeNodes(json, figure, true);
      writeIncidences(json, figure.graph());
      json.writeEndObject();
    }
    return 0;
  }

  private static void writeNodes(JsonGenerator json, Figure figure, boolean hyperedges)
      throws IOException {
    StyledGraph graph = figure.graph();
    json.writeArrayFieldStart(hyperedges ? "edges" : "nodes");
    int edge = 0;
    for (int index = 0; index < graph.nodes().size(); index++) {
      Node node = graph.nodes().get(index);
      if (node.kind().isHyperedge() == hyperedges) {
        json.writeStartObject();
        json.writeStringField(hyperedges ? "edge" : "node", node.id());
        json.writeObjectFieldStart("attrs");
        JsonMembers.writeNode(json, node);
        JsonMembers.writePosition(json, figure.layout(), index);
        if (hyperedges) {
          // XGI drops the attributes of incidences, and with them which column held which atom.
          json.writeObjectFieldStart("columns");
          for (; edge < graph.edges().size() && graph.edges().source(edge) == index; edge++) {
            json.writeStringField(graph.edges().style(edge).name(), graph.targetId(edge));
          }
          json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  private static void writeIncidences(JsonGenerator json, StyledGraph graph) throws IOException {
    json.writeArrayFieldStart("incidences");
    for (int edge = 0; edge < graph.edges().size(); edge++) {
      json.writeStartObject();
      json.writeStringField("edge", graph.sourceId(edge));
      json.writeStringField("node", graph.targetId(edge));
      json.writeObjectFieldStart("attrs");
      JsonMembers.writeEdge(json, graph.edges().style(edge));
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
