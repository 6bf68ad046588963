package org.airgraph.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.airgraph.AirGraph;
import org.airgraph.explorer.Explorer;
import org.airgraph.explorer.ServerOptions;
import org.airgraph.ops.FieldView;
import org.airgraph.testing.BrowserScript;

/**
 * Mouse clicks in the explorer page on TPC-H, in Chromium without a GPU: the time until 12 list
 * boxes are painted, and until the graph is. Each click is a new selection, on a page at rest.
 */
final class ClickToPaintWorkload implements Workload {
  private static final List<String> CLICKED =
      List.of("l_shipmode", "o_orderpriority", "l_quantity", "p_brand", "l_shipdate");
  private static final String WARM_UP = "p_size";
  private static final String CHECKED = "l_returnflag";
  private static final int CLICKS = 5;

  @Override
  public String heap() {
    return "1g";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path database = bench.index(bench.tpch(bench.scale()));
    try (AirGraph graph = AirGraph.open(database);
        Explorer explorer = Explorer.start(graph, database, ServerOptions.defaults().withPort(0))) {
      List<JsonNode> clicks = click(graph, explorer);
      clicks.forEach(click -> check(graph, click));
      List<JsonNode> timed = clicks.subList(CLICKS, clicks.size());
      for (int index = 0; index < CLICKED.size(); index++) {
        List<JsonNode> inField = timed.subList(index * CLICKS, (index + 1) * CLICKS);
        bench.report("A value of " + CLICKED.get(index), median(inField, "lists"), "");
      }
      bench.report("Click to paint of 12 lists, median", median(timed, "lists"), "under 100 ms");
      bench.report("Click to paint of the graph, median", median(timed, "graph"), "");
    }
  }

  private static List<JsonNode> click(AirGraph graph, Explorer explorer) throws Exception {
    List<String> shown =
        TpchClicks.on(graph.schema()).shown().stream()
            .map(list -> graph.schema().field(list.field()).name())
            .toList();
    Process browser =
        BrowserScript.start(
            "benchmarks/src/main/js/click-to-paint.js",
            Map.of(
                "ADDRESS", explorer.address().toString(),
                "SHOWN", String.join(",", shown),
                "CLICKED", WARM_UP + "," + String.join(",", CLICKED),
                "CHECKED", CHECKED,
                "CLICKS", Integer.toString(CLICKS)));
    String output = new String(browser.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (browser.waitFor() != 0) {
      throw new IOException(output);
    }
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(output).readAll();
  }

  private static void check(AirGraph graph, JsonNode click) {
    String condition = click.get("field").asText() + "=" + click.get("value").asText();
    List<String> expected =
        graph.all().where(condition).field(CHECKED).page(FieldView.Order.STATE, 0, 3).stream()
            .map(
                line ->
                    line.frequency() == 0
                        ? line.text()
                        : String.format(Locale.ROOT, "%s%,d", line.text(), line.frequency()))
            .sorted()
            .toList();
    Bench.requireEqual(
        condition, click.get("shown").valueStream().map(JsonNode::asText).toList(), expected);
  }

  private static String median(List<JsonNode> clicks, String part) {
    return Bench.time(
        Bench.median(clicks.stream().mapToDouble(click -> click.get(part).asDouble()).toArray()));
  }
}
