package org.airgraph.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.airgraph.engine.IndexEngine;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.Loader;
import org.airgraph.ops.Selection;

/** The same tables, loaded and direct. */
record Both(Selection loaded, DirectHypergraph graph, List<String> sent) implements AutoCloseable {
  static Both of(LoadOptions options) {
    List<String> sent = new ArrayList<>();
    Selection loaded = Selection.of(new IndexEngine(Loader.load(options).dataset()));
    DirectHypergraph graph =
        DirectHypergraph.connect(
            options, DirectOptions.DEFAULT.withOnStatement(sent::add), new LoadReport());
    return new Both(loaded, graph, sent);
  }

  Selection direct() {
    return Selection.of(graph);
  }

  void agree(String question, Function<Selection, Object> answer) {
    assertThat(answer.apply(direct())).as(question).isEqualTo(answer.apply(loaded));
  }

  @Override
  public void close() {
    graph.close();
  }
}
