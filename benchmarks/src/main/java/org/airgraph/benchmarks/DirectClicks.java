package org.airgraph.benchmarks;

import java.util.List;
import org.airgraph.direct.DirectHypergraph;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Schema;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Selection;
import org.airgraph.ops.State;

/** Answers the clicks on TPC-H by direct query, each with nothing kept from an earlier one. */
final class DirectClicks {
  private final DirectHypergraph graph;
  private final Clicks clicks;
  private final List<Role> roles;
  private final List<RoleField> shown;

  DirectClicks(DirectHypergraph graph) {
    Schema schema = graph.schema();
    this.graph = graph;
    this.clicks = TpchClicks.on(schema);
    this.roles = clicks.roles(schema);
    this.shown = clicks.shownFields(schema);
  }

  Clicks clicks() {
    return clicks;
  }

  ClickAnswer click(List<Clicks.Term> terms) {
    graph.forgetResults();
    Selection selection =
        Selection.of(graph)
            .where(terms.stream().map(Clicks.Term::condition).toArray(String[]::new));
    List<FieldView> views = selection.fields(shown);
    ClickAnswer answer = new ClickAnswer();
    for (int index = 0; index < views.size(); index++) {
      String name = clicks.shown().get(index).field();
      views
          .get(index)
          .possibleFrequencies()
          .forEach((value, count) -> answer.add(name, value.text(), count));
    }
    for (int index = 0; index < roles.size(); index++) {
      answer.add(
          ClickAnswer.ROWS,
          clicks.views().get(index).name(),
          selection.table(roles.get(index)).longCount());
    }
    for (String field : terms.stream().map(Clicks.Term::field).distinct().toList()) {
      answer.add(
          ClickAnswer.ALTERNATIVES, field, selection.field(field).longCount(State.ALTERNATIVE));
    }
    return answer;
  }
}
