package org.airgraph.cli;

import java.util.ArrayList;
import java.util.List;
import org.airgraph.AirGraph;
import org.airgraph.model.BadInputException;
import org.airgraph.ops.Conditions;
import org.airgraph.ops.Selection;
import picocli.CommandLine.Option;

/** The options that make a selection. */
final class SelectionOptions {
  @Option(
      names = {"-s", "--select"},
      paramLabel = "FIELD=VALUE",
      description =
          "Select a value; also != > >= < <=. Repeat for OR in one field, AND across fields.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--search",
      paramLabel = "FIELD=PATTERN",
      description = "Select by a search: words, *wild?cards, >10<20, ~fuzzy, (a|b).")
  private List<String> searches = new ArrayList<>();

  @Option(names = "--missing", paramLabel = "FIELD", description = "Keep records where it is null.")
  private List<String> missing = new ArrayList<>();

  @Option(
      names = "--unmatched",
      paramLabel = "table.column",
      description = "Keep records whose key has no partner.")
  private List<String> unmatched = new ArrayList<>();

  boolean areGiven() {
    return !(conditions.isEmpty()
        && searches.isEmpty()
        && missing.isEmpty()
        && unmatched.isEmpty());
  }

  /** Takes out the searches that name no field, for a command that can list what they find. */
  List<String> takeSearchesInAllFields() {
    List<String> patterns = searches.stream().filter(SelectionOptions::namesNoField).toList();
    searches.removeAll(patterns);
    return patterns;
  }

  private static boolean namesNoField(String search) {
    return Conditions.Condition.parse(search).filter(c -> c.operator().equals("=")).isEmpty();
  }

  /** The selection, with a warning if nothing meets it. */
  Selection apply(AirGraph graph, Terminal terminal) {
    List<String> fieldless = takeSearchesInAllFields();
    if (!fieldless.isEmpty()) {
      throw new BadInputException(
          "To select by a search, write --search 'FIELD=%s'. 'select --search' finds the fields."
              .formatted(fieldless.get(0)));
    }
    Selection selection = Conditions.apply(graph.all(), conditions, searches);
    for (String field : missing) {
      selection = selection.missing(field);
    }
    for (String column : unmatched) {
      selection = selection.unmatched(column);
    }
    if (selection.isConflicting()) {
      terminal.warn(
          selection.describe().size() == 1
              ? "The result is empty: no record meets " + selection + "."
              : "The result is empty: these selections conflict: " + selection + ".");
    }
    return selection;
  }
}
