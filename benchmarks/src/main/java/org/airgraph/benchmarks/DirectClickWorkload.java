package org.airgraph.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.airgraph.direct.DirectHypergraph;
import org.airgraph.direct.DirectOptions;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.jdbc.JdbcSource;
import org.airgraph.model.Schema;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Selection;
import org.airgraph.ops.State;

/** Clicks by direct query, against hand-written SQL on the same DuckDB file. */
final class DirectClickWorkload implements Workload {
  private static final int SELECTIONS = 5;
  private static final String TARGET = "0.83×";

  @Override
  public String heap() {
    return "128m";
  }

  @Override
  public void run(Bench bench) throws Exception {
    String url = onFile(bench, bench.scale());
    try (JdbcSource peer = JdbcSource.open(url)) {
      race(bench, url, peer.connection());
    }
  }

  /** The URL of a new DuckDB file with TPC-H in it. */
  static String onFile(Bench bench, double scale) throws Exception {
    Path file = bench.scratch("tpch-" + scale + ".duckdb");
    try (Connection writer = DuckDb.onFile(file)) {
      DuckDb.importTpch(writer, bench.tpch(scale));
    }
    return "jdbc:duckdb:" + file;
  }

  /** Times each kind of click on a database, to which the peer has its own connection. */
  static void race(Bench bench, String url, Connection peer) throws Exception {
    LoadOptions options = LoadOptions.of(List.of(url)).withLinks(Tpch.LINKS);
    List<String> sent = new ArrayList<>();
    List<Double> ratios = new ArrayList<>();
    int mostStatements = 0;
    try (DirectHypergraph graph =
        DirectHypergraph.connect(
            options, DirectOptions.DEFAULT.withOnStatement(sent::add), new LoadReport())) {
      Clicks clicks = TpchClicks.on(graph.schema());
      // The peer takes it on trust that every key has a partner; we count once per connection.
      for (String key : List.of("o_orderkey", "c_custkey", "p_partkey", "s_suppkey")) {
        double millis = Bench.millis(() -> Selection.of(graph).field(key).longSize());
        bench.report("counting " + key + ", with its first click", Bench.time(millis), "once");
      }
      bench.report(
          "finding that partsupp lists every line's key", Bench.time(slowestOfTen(graph)), "once");
      for (Clicks.Kind kind : clicks.kinds()) {
        List<Clicks.Term> warmUp = kind.terms().apply(SELECTIONS);
        for (int round = 0; round < 2; round++) {
          click(graph, clicks, warmUp);
        }
        ClickSql.Form form = fastestForm(peer, clicks, warmUp);
        double[] ourMillis = new double[SELECTIONS];
        double[] peerMillis = new double[SELECTIONS];
        for (int number = 0; number < SELECTIONS; number++) {
          List<Clicks.Term> terms = kind.terms().apply(number);
          List<ClickAnswer> answers = new ArrayList<>();
          sent.clear();
          ourMillis[number] = Bench.millis(() -> answers.add(click(graph, clicks, terms)));
          peerMillis[number] =
              Bench.millis(() -> answers.add(ClickSql.click(peer, clicks, terms, form)));
          Bench.requireEqual(kind.name(), answers.get(0), answers.get(1));
          mostStatements = Math.max(mostStatements, sent.size());
        }
        ratios.add(
            bench.compare(
                kind.name(),
                Bench.median(ourMillis),
                "SQL by hand",
                Bench.median(peerMillis),
                TARGET));
      }
      bench.summarise("direct clicks, geometric mean", ratios, TARGET);
      bench.report("statements per click, at most", String.valueOf(mostStatements), "by tables");
    }
  }

  /** A connection checks a composite link after some questions that cross it. */
  private static double slowestOfTen(DirectHypergraph graph) throws Exception {
    double slowest = 0;
    for (int part = 1; part <= 10; part++) {
      Selection selection = Selection.of(graph).select("p_partkey", part);
      slowest = Math.max(slowest, Bench.millis(() -> selection.table("supplier").longCount()));
    }
    return slowest;
  }

  private static ClickSql.Form fastestForm(Connection peer, Clicks clicks, List<Clicks.Term> terms)
      throws Exception {
    TreeMap<Double, ClickSql.Form> byMillis = new TreeMap<>();
    for (int round = 0; round < 2; round++) {
      for (ClickSql.Form form : ClickSql.Form.values()) {
        byMillis.put(Bench.millis(() -> ClickSql.click(peer, clicks, terms, form)), form);
      }
    }
    return byMillis.firstEntry().getValue();
  }

  static ClickAnswer click(DirectHypergraph graph, Clicks clicks, List<Clicks.Term> terms) {
    graph.forgetResults();
    Schema schema = graph.schema();
    Selection selection =
        Selection.of(graph)
            .where(terms.stream().map(Clicks.Term::condition).toArray(String[]::new));
    List<FieldView> views =
        selection.fields(
            clicks.shown().stream().map(shown -> schema.field(shown.field())).toList());
    ClickAnswer answer = new ClickAnswer();
    for (int index = 0; index < views.size(); index++) {
      String name = clicks.shown().get(index).field();
      views
          .get(index)
          .possibleFrequencies()
          .forEach((value, count) -> answer.add(name, value.text(), count));
    }
    for (Clicks.View view : clicks.views()) {
      answer.add(
          ClickAnswer.ROWS,
          view.name(),
          selection.table(schema.columnsNamed(view.probe()).get(0).role()).longCount());
    }
    terms.stream()
        .map(Clicks.Term::field)
        .distinct()
        .forEach(
            field ->
                answer.add(
                    ClickAnswer.ALTERNATIVES,
                    field,
                    selection.field(field).longCount(State.ALTERNATIVE)));
    return answer;
  }
}
