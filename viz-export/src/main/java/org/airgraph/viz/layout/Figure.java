package org.airgraph.viz.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.airgraph.viz.graph.Legend;
import org.airgraph.viz.graph.StyledGraph;

/**
 * All that a writer needs.
 *
 * @param provenance how it was made: lists of facts by name
 */
public record Figure(StyledGraph graph, Layout layout, Map<String, List<String>> provenance) {
  /** The provenance with one {@code name: fact} to a line. */
  public String provenanceText() {
    return text(provenance);
  }

  /** Any facts with one {@code name: fact} to a line. */
  public static String text(Map<String, List<String>> provenance) {
    List<String> lines = new ArrayList<>();
    provenance.forEach((name, facts) -> facts.forEach(fact -> lines.add(name + ": " + fact)));
    return String.join("\n", lines);
  }

  /** The subject in one line. */
  public String title() {
    Legend legend = graph.legend();
    return legend.title()
        + (legend.heading().isEmpty() ? "" : ": ")
        + String.join("; ", legend.heading());
  }
}
