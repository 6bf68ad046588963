package org.airgraph.benchmarks;

import com.orientechnologies.orient.core.db.ODatabaseSession;
import com.orientechnologies.orient.core.db.record.OIdentifiable;
import com.orientechnologies.orient.core.db.record.ridbag.ORidBag;
import com.orientechnologies.orient.core.id.ORID;
import com.orientechnologies.orient.core.record.impl.ODocument;
import com.orientechnologies.orient.core.sql.executor.OResultSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.airgraph.benchmarks.Clicks.Join;
import org.airgraph.benchmarks.Clicks.Term;
import org.airgraph.model.AirId;

/**
 * A click on one value in OrientDB's {@code MATCH}. A pattern drops a record that has no partner,
 * so there is one for the selected table and one for each step to many records. Each also takes in
 * all the tables that its records refer to, so that no path is walked for a single table.
 */
final class ClickMatch {
  private final ODatabaseSession session;
  private final Clicks clicks;

  ClickMatch(ODatabaseSession session, Clicks clicks) {
    this.session = session;
    this.clicks = clicks;
  }

  ClickAnswer click(Term term, AirId atom) {
    ClickAnswer answer = new ClickAnswer();
    String start =
        "{rid: %s, as: chosen}.in('%s'){as: %s}"
            .formatted(atom, edge(term.view(), term.column()), term.view());
    match(term.view(), List.of(start), clicks.tree().apply(Set.of(term.view())), answer);
    answer.add(
        ClickAnswer.ALTERNATIVES, term.field(), session.countClusterElements(atom.type()) - 1);
    return answer;
  }

  /**
   * Counts a view that {@code path} reaches, and everything beyond it along the joins not yet used.
   */
  private void match(String view, List<String> path, List<Join> unused, ClickAnswer answer) {
    List<String> views = new ArrayList<>();
    List<String> pattern = new ArrayList<>(path);
    follow(view, path, unused, views, pattern, answer);
    count(views, pattern, answer);
  }

  private void follow(
      String view,
      List<String> path,
      List<Join> unused,
      List<String> views,
      List<String> pattern,
      ClickAnswer answer) {
    views.add(view);
    for (Join join : unused) {
      if (join.left().equals(view) || join.right().equals(view)) {
        List<String> hop = hop(join.from(view));
        List<String> longer = Stream.concat(path.stream(), hop.stream()).toList();
        List<Join> rest = unused.stream().filter(other -> !other.equals(join)).toList();
        if (join.left().equals(view)) {
          pattern.addAll(hop);
          follow(join.right(), longer, rest, views, pattern, answer);
        } else {
          match(join.left(), longer, rest, answer);
        }
      }
    }
  }

  /** Walks by the first column of a key, and requires the others to lead to the same atoms. */
  private List<String> hop(Join join) {
    String[] from = join.leftColumns().split("\\+", -1);
    String[] to = join.rightColumns().split("\\+", -1);
    List<String> hop = new ArrayList<>();
    for (int part = 0; part < from.length; part++) {
      String left = edge(join.left(), from[part]);
      String right = edge(join.right(), to[part]);
      if (part == 0) {
        hop.add(
            "{as: %s}.out('%s').in('%s'){as: %s}"
                .formatted(join.left(), left, right, join.right()));
      } else {
        // A step in brackets has no reverse, which keeps the planner from walking the atom's bag.
        hop.add("{as: %s}.(out('%s')){as: %2$s_atom}".formatted(join.left(), left));
        hop.add("{as: %s}.(out('%s')){as: %s_atom}".formatted(join.right(), right, left));
      }
    }
    return hop;
  }

  private String edge(String view, String column) {
    return clicks.views().stream()
            .filter(one -> one.name().equals(view))
            .findAny()
            .orElseThrow()
            .table()
        + "_"
        + column;
  }

  /** Groups the distinct records here: SQL would need the whole walk again for each field. */
  private void count(List<String> views, List<String> pattern, ClickAnswer answer) {
    Map<String, Set<ORID>> records = new HashMap<>();
    try (OResultSet rows =
        session.query(
            "match " + String.join(", ", pattern) + " return " + String.join(", ", views))) {
      rows.forEachRemaining(
          row -> {
            for (String view : views) {
              records
                  .computeIfAbsent(view, key -> new HashSet<>())
                  .add(row.<OIdentifiable>getProperty(view).getIdentity());
            }
          });
    }
    records.forEach((view, ids) -> countFields(view, ids, answer));
  }

  private void countFields(String view, Set<ORID> records, ClickAnswer answer) {
    answer.add(ClickAnswer.ROWS, view, records.size());
    for (Clicks.Shown shown : clicks.shown()) {
      for (String holder : shown.holders()) {
        if (holder.startsWith(view + ".")) {
          String property = "out_" + edge(view, holder.substring(view.length() + 1));
          for (ORID record : records) {
            ORidBag cell = session.<ODocument>load(record).field(property);
            ODocument atom = cell.iterator().next().getRecord();
            answer.add(shown.field(), atom.getProperty("text"), 1);
          }
        }
      }
    }
  }
}
