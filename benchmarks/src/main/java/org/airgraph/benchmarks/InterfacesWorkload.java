package org.airgraph.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.airgraph.AirGraph;
import org.airgraph.benchmarks.ListPanel.Lines;
import org.airgraph.benchmarks.PageClicks.Paint;
import org.airgraph.explorer.Explorer;
import org.airgraph.explorer.ServerOptions;
import org.airgraph.ops.FieldValue;
import org.airgraph.ops.FieldView;

/**
 * A click with its lists through the Java API, the Engine API and the page. Each timed click is on
 * a value that its engine has not seen, so no kept result answers it.
 */
final class InterfacesWorkload extends SampleTable {
  private static final int WARM_UP_CLICKS = 100;

  @Override
  void time(Bench bench, Sample sample) throws Exception {
    Errand errand = Errand.on(sample);
    Path database = bench.index(sample.files(bench).toArray(Path[]::new));
    try (AirGraph direct = AirGraph.open(database);
        AirGraph served = AirGraph.open(database);
        Explorer explorer = Explorer.start(served, database, ServerOptions.defaults().withPort(0));
        ListPanel panel = new ListPanel(explorer.socketAddress(), errand.lists())) {
      // The page clicks the first values; the next are timed here, and the last two warm up.
      List<FieldValue> values =
          direct.all().field(errand.clicked()).page(FieldView.Order.VALUE, 0, 12);
      List<List<String>> clicks =
          values.stream().map(value -> List.of(errand.clicked() + "=" + value.text())).toList();
      for (int number = 0; number < WARM_UP_CLICKS; number++) {
        List<String> click = clicks.get(clicks.size() - 1 - number % 2);
        ListPanel.lines(direct, errand.lists(), click);
        panel.click(click);
      }
      List<List<String>> timed = clicks.subList(PageClicks.PER_FIELD, clicks.size() - 2);
      double[] java = new double[timed.size()];
      double[] socket = new double[timed.size()];
      for (int index = 0; index < timed.size(); index++) {
        List<String> click = timed.get(index);
        List<Lines> lines = new ArrayList<>();
        List<JsonNode> layouts = new ArrayList<>();
        java[index] =
            Bench.millis(() -> lines.addAll(ListPanel.lines(direct, errand.lists(), click)));
        socket[index] = Bench.millis(() -> layouts.addAll(panel.click(click)));
        ListPanel.check(lines, layouts);
      }
      note("Java", Bench.median(java));
      note("Engine API", Bench.median(socket));
      List<Paint> paints =
          PageClicks.time(direct, explorer, errand.lists(), List.of(errand.clicked()));
      note("The page, to paint the lists", PageClicks.medianOfLists(paints));
      note("The page, to paint the graph", PageClicks.medianOfGraph(paints));
    }
  }
}
