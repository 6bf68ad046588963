package org.airgraph.explorer;

import static org.airgraph.testing.EngineClient.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.airgraph.AirGraph;
import org.airgraph.testing.EngineClient;
import org.airgraph.testing.TestFiles;

/** A server on a free loopback port, and a client that has its app open. */
final class Served implements AutoCloseable {
  static final Path SUPPLIERS = TestFiles.project("examples/suppliers");
  static final String LIST = "/qListObjectDef";

  final AirGraph graph;
  final Explorer explorer;
  final EngineClient client;
  final int doc;

  Served(Path source) throws IOException {
    this(AirGraph.load(source), null, ServerOptions.defaults());
  }

  Served(AirGraph graph, Path folder, ServerOptions options) throws IOException {
    this.graph = graph;
    explorer = Explorer.start(graph, folder, options.withPort(0));
    client = new EngineClient(explorer.socketAddress());
    doc = client.openDoc();
  }

  /** Calls a method of the Doc. */
  JsonNode call(String method, Object... parameters) {
    return client.call(doc, method, parameters);
  }

  int error(int handle, String method, Object... parameters) {
    return client.ask(handle, method, parameters).at("/error/code").asInt();
  }

  String evaluate(String expression) {
    return call("Evaluate", expression).get("qReturn").asText();
  }

  boolean onField(String field, String method, Object... parameters) {
    return client
        .call(client.handle(doc, "GetField", field), method, parameters)
        .get("qReturn")
        .asBoolean();
  }

  int create(String members) {
    return client.handle(
        doc, "CreateSessionObject", json("{'qInfo':{'qType':'test'}," + members + "}"));
  }

  int list(String field, String criteria) {
    return create(
        ("'qListObjectDef':{'qDef':{'qFieldDefs':['%s'],'qSortCriterias':[{%s}]},'qShowAlternatives':true,"
                + "'qFrequencyMode':'V','qInitialDataFetch':[{'qWidth':1,'qHeight':20}]}")
            .formatted(field, criteria));
  }

  JsonNode layout(int object) {
    return client.call(object, "GetLayout").get("qLayout");
  }

  /** A list's first page, as {@code text:state} each. */
  String states(int list) {
    return layout(list)
        .at("/qListObject/qDataPages/0/qMatrix")
        .valueStream()
        .map(row -> row.at("/0/qText").asText() + ":" + row.at("/0/qState").asText())
        .collect(Collectors.joining(" "));
  }

  HttpResponse<String> get(String path, String... headers) throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(explorer.address().resolve(path));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HttpClient.newBuilder()
        .proxy(HttpClient.Builder.NO_PROXY)
        .build()
        .send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  String token() {
    return "?" + explorer.address().getRawQuery();
  }

  @Override
  public void close() throws IOException {
    client.close();
    explorer.close();
    graph.close();
  }
}
