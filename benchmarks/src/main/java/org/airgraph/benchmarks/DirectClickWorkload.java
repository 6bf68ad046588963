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

  private int statements;

  @Override
  public String heap() {
    return "128m";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Path file = bench.scratch("tpch.duckdb");
    try (Connection writer = DuckDb.onFile(file)) {
      DuckDb.importTpch(writer, bench.tpch(bench.scale()));
    }
    String url = "jdbc:duckdb:" + file;
    LoadOptions options = LoadOptions.of(List.of(url)).withLinks(Tpch.LINKS);
    List<Double> ratios = new ArrayList<>();
    int mostStatements = 0;
    try (DirectHypergraph graph =
            DirectHypergraph.connect(
                options,
                DirectOptions.DEFAULT.withOnStatement(sql -> statements++),
                new LoadReport());
        JdbcSource peer = JdbcSource.open(url)) {
      Clicks clicks = TpchClicks.on(graph.schema());
      for (Clicks.Kind kind : clicks.kinds()) {
        List<Clicks.Term> warmUp = kind.terms().apply(SELECTIONS);
        click(graph, clicks, warmUp);
        ClickSql.Form form = fastestForm(peer.connection(), clicks, warmUp);
        double[] ourMillis = new double[SELECTIONS];
        double[] peerMillis = new double[SELECTIONS];
        for (int number = 0; number < SELECTIONS; number++) {
          List<Clicks.Term> terms = kind.terms().apply(number);
          List<ClickAnswer> answers = new ArrayList<>();
          statements = 0;
          ourMillis[number] = Bench.millis(() -> answers.add(click(graph, clicks, terms)));
          peerMillis[number] =
              Bench.millis(
                  () -> answers.add(ClickSql.click(peer.connection(), clicks, terms, form)));
          Bench.requireEqual(kind.name(), answers.get(0), answers.get(1));
          mostStatements = Math.max(mostStatements, statements);
        }
        ratios.add(
            bench.compare(
                kind.name(),
                Bench.median(ourMillis),
                "SQL by hand",
                Bench.median(peerMillis),
                "0.83×"));
      }
      bench.summarise("direct clicks, geometric mean", ratios, "0.83×");
      bench.report("statements per click, at most", String.valueOf(mostStatements), "by tables");
      System.gc();
      long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      bench.report("heap in use", (used >> 20) + " MB", "flat");
    }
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

  private static ClickAnswer click(DirectHypergraph graph, Clicks clicks, List<Clicks.Term> terms) {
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
