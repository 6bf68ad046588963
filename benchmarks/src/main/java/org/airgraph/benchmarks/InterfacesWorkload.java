package org.airgraph.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.airgraph.AirGraph;
import org.airgraph.benchmarks.PageClicks.Paint;
import org.airgraph.explorer.Explorer;
import org.airgraph.explorer.ServerOptions;
import org.airgraph.model.StepEngine;
import org.airgraph.ops.FieldValue;
import org.airgraph.ops.FieldView;

/**
 * Every command, output format and interface on every data set, with no peer: a map of where time
 * goes. A command is one run of the launcher. Above scale 1, only TPC-H's index is timed.
 */
final class InterfacesWorkload implements Workload {
  private static final int MERGED_ROWS = 100;
  private static final int WARM_UP_ROUNDS = 6;
  private static final List<String> PICTURES = List.of("svg", "png", "html");
  private static final List<String> GRAPH_FILES = List.of("gexf", "graphml", "cyjs", "dot", "hif");

  /** The times of each piece of work, by data set. */
  private final Map<String, Map<Sample, String>> times = new LinkedHashMap<>();

  @Override
  public List<String> columns(Bench bench) {
    return samples(bench).stream().map(Sample::toString).toList();
  }

  private static List<Sample> samples(Bench bench) {
    return bench.scale() > 1 ? List.of(Sample.TPCH) : List.of(Sample.values());
  }

  @Override
  public void run(Bench bench) throws Exception {
    Bench.airgraph("--version"); // The launcher builds on first use.
    for (Sample sample : samples(bench)) {
      Run run = new Run(bench, sample, Errand.on(sample), bench.scratch("sample.air"));
      run.load();
      run.ask();
      run.draw();
      run.click();
      run.change();
      if (bench.scale() <= 1) {
        run.useGraph();
      }
    }
    times.forEach(
        (work, bySample) ->
            Bench.row(
                Stream.concat(Stream.of(work), samples(bench).stream().map(bySample::get))
                    .toArray(String[]::new)));
  }

  /** The work on one data set. */
  private final class Run {
    private final Bench bench;
    private final Sample sample;
    private final Errand errand;
    private final Path database;

    Run(Bench bench, Sample sample, Errand errand, Path database) {
      this.bench = bench;
      this.sample = sample;
      this.errand = errand;
      this.database = database;
    }

    void load() throws Exception {
      List<Object> load = new ArrayList<>(List.of("load", "--no-graph", "--db", database));
      load.addAll(sample.files(bench));
      note("`load --no-graph`", Bench.millis(() -> Bench.airgraph(load.toArray())));
    }

    void ask() throws Exception {
      String few = "-s" + errand.few();
      String many = "-s" + errand.many();
      String table = errand.table();
      time("`model`", "model");
      time("`select`, few", "select", few);
      time("`select`, many", "select", many);
      time(
          "`select --show` a key as JSON", "select", many, "--show", errand.key(), "--format=json");
      time("`select --rows` as CSV, many", "select", many, "--rows", table, "--format=csv");
      time("`select --rows` as JSON, many", "select", many, "--rows", table, "--format=json");
      time("`select --rows` as XLSX, few", "select", few, "--rows", table, "-o", file("xlsx"));
      time(
          "`select --fields`",
          "select",
          few,
          "--fields",
          errand.dimension(),
          "--fields",
          errand.key());
      time("`select --search` in all fields", "select", "--search", errand.search());
      time("`select --why`", "select", few, "--why", errand.many());
      time("`get`", "get", "68:1");
      time("`cube`", "cube", many, "-d", errand.dimension(), "-m", errand.measure());
      String traversal = "g.V().hasLabel('" + table + "').limit(100).out().count()";
      time("`query --gremlin`", "query", "--gremlin", traversal);
    }

    void draw() throws Exception {
      for (String format : PICTURES) {
        time("`export` as " + format + ", few", "export", "-s", errand.few(), "-o", file(format));
      }
      time("`export` as svg, many", "export", "-s", errand.many(), "-o", file("svg"));
      for (String format : GRAPH_FILES) {
        time(
            "`export --around` as " + format,
            "export",
            "--around=68:1",
            "--depth=1",
            "-o",
            file(format));
      }
    }

    /** Each click is on another value of one list, and no earlier result helps with it. */
    void click() throws Exception {
      try (AirGraph graph = AirGraph.open(database);
          Explorer explorer =
              Explorer.start(graph, database, ServerOptions.defaults().withPort(0));
          ListPanel panel = new ListPanel(explorer.socketAddress(), errand.lists())) {
        List<FieldValue> values =
            graph
                .all()
                .field(errand.clicked())
                .page(FieldView.Order.VALUE, 0, PageClicks.PER_FIELD);
        double[] java = new double[values.size()];
        double[] socket = new double[values.size()];
        for (int round = 0; round <= WARM_UP_ROUNDS; round++) {
          for (int index = 0; index < values.size(); index++) {
            List<String> click = List.of(errand.clicked() + "=" + values.get(index).text());
            ((StepEngine) graph.hypergraph()).forgetResults();
            java[index] = Bench.millis(() -> ListPanel.lines(graph, errand.lists(), click));
            ((StepEngine) graph.hypergraph()).forgetResults();
            socket[index] = Bench.millis(() -> panel.click(click));
          }
        }
        note("A click with its lists, in Java", Bench.median(java));
        note("The same over the Engine API", Bench.median(socket));
        ((StepEngine) graph.hypergraph()).forgetResults();
        List<Paint> paints =
            PageClicks.time(graph, explorer, errand.lists(), List.of(errand.clicked()));
        note("The same in the page, to paint", PageClicks.medianOfLists(paints));
        note("The page's graph, to paint", PageClicks.medianOfGraph(paints));
      }
    }

    void change() throws Exception {
      time("`verify`", "verify");
      time("`merge`", "merge", errand.table(), changes("1"), "--on", errand.key());
      time("`reload`", "reload", "--replace");
    }

    void useGraph() throws Exception {
      time("`repair`, which adds the graph", "repair");
      time("`select --engine graph`, few", "select", "-s", errand.few(), "--engine=graph");
      time("`query --sql`", "query", "--sql", "SELECT out().text FROM #68:1");
      time("`merge` with the graph", "merge", errand.table(), changes("2"), "--on", errand.key());
      time("`verify` with the graph", "verify");
    }

    /** The table's first rows, with one value in place of their last cells. */
    private Path changes(String value) throws IOException {
      Path source =
          sample.files(bench).stream()
              .filter(file -> file.endsWith(errand.table() + ".csv"))
              .findFirst()
              .orElseThrow();
      try (Stream<String> lines = Files.lines(source)) {
        List<String> head = new ArrayList<>(lines.limit(1 + MERGED_ROWS).toList());
        head.subList(1, head.size())
            .replaceAll(line -> line.replaceFirst(",(\"[^\"]*\"|[^,]*)$", "," + value));
        return Files.write(bench.scratch("changes.csv"), head);
      }
    }

    private Path file(String extension) throws IOException {
      return bench.scratch("output." + extension);
    }

    private void time(String work, String command, Object... options) throws Exception {
      Object[] arguments =
          Stream.concat(Stream.of(command, database), Arrays.stream(options)).toArray();
      note(work, Bench.millis(() -> Bench.airgraph(arguments)));
    }

    private void note(String work, double millis) {
      System.err.println(sample + ": " + work + " " + Bench.time(millis));
      times.computeIfAbsent(work, name -> new LinkedHashMap<>()).put(sample, Bench.time(millis));
    }
  }
}
