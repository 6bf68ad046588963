package org.airgraph.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.airgraph.AirGraph;
import org.airgraph.explorer.Explorer;
import org.airgraph.ops.FieldValue;
import org.airgraph.ops.FieldView;
import org.airgraph.testing.BrowserScript;

/** Mouse clicks in the explorer page, in Chromium without a GPU, each on a page at rest. */
final class PageClicks {
  /** How many values are clicked in each field. */
  static final int PER_FIELD = 5;

  /** The time until all list boxes were painted, and until the graph was. */
  record Paint(double listsMillis, double graphMillis) {}

  private PageClicks() {}

  /** Shows some fields, clicks in some of them, and checks the first against the Java API. */
  static List<Paint> time(
      AirGraph graph, Explorer explorer, List<String> shown, List<String> clicked)
      throws IOException, InterruptedException {
    String checked = names(graph, shown.subList(0, 1));
    Process browser =
        BrowserScript.start(
            "benchmarks/src/main/js/click-to-paint.js",
            Map.of(
                "ADDRESS", explorer.address().toString(),
                "SHOWN", names(graph, shown),
                "CLICKED", names(graph, clicked),
                "CHECKED", checked,
                "CLICKS", Integer.toString(PER_FIELD)));
    String output = new String(browser.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (browser.waitFor() != 0) {
      throw new IOException(output);
    }
    List<JsonNode> clicks =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(output).readAll();
    clicks.forEach(click -> check(graph, checked, click));
    return clicks.stream()
        .map(click -> new Paint(click.get("lists").asDouble(), click.get("graph").asDouble()))
        .toList();
  }

  static double medianOfLists(List<Paint> paints) {
    return Bench.median(paints.stream().mapToDouble(Paint::listsMillis).toArray());
  }

  static double medianOfGraph(List<Paint> paints) {
    return Bench.median(paints.stream().mapToDouble(Paint::graphMillis).toArray());
  }

  private static String names(AirGraph graph, List<String> fields) {
    return fields.stream()
        .map(field -> graph.schema().field(field).name())
        .collect(Collectors.joining(","));
  }

  private static void check(AirGraph graph, String field, JsonNode click) {
    String condition = click.get("field").asText() + "=" + click.get("value").asText();
    Set<String> lines =
        graph.all().where(condition).field(field).page(FieldView.Order.STATE, 0, 1000).stream()
            .map(PageClicks::asShown)
            .collect(Collectors.toSet());
    List<String> shown = click.get("shown").valueStream().map(JsonNode::asText).toList();
    Bench.requireEqual(condition, shown.isEmpty(), false);
    Bench.requireEqual(condition, shown, shown.stream().filter(lines::contains).toList());
  }

  private static String asShown(FieldValue line) {
    return line.frequency() == 0
        ? line.text()
        : String.format(Locale.ROOT, "%s%,d", line.text(), line.frequency());
  }
}
