package org.airgraph.cli;

import java.io.IOException;
import org.airgraph.AirGraph;
import org.airgraph.model.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Load sources into a database, and keep it.",
      "--db defaults to the first source's name plus .air. The report says what was linked and why."
    },
    footer = {
      "  airgraph load examples/suppliers",
      "  airgraph load flights.csv.gz airports.csv --link flights.dest=airports.faa --db nyc.air"
    })
final class LoadCommand extends Subcommand {
  @Mixin private InputOptions input = new InputOptions();
  @Mixin private SelectionOptions selected = new SelectionOptions();
  @Mixin private DirectMode direct = new DirectMode();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    if (selected.areGiven() && !direct.isOn()) {
      throw new BadInputException("A load takes a selection only with --direct, to fetch a slice.");
    }
    try (AirGraph graph =
        direct.isOn()
            ? direct.slice(input, selected, input.storage(true), terminal).graph()
            : input.keep(terminal)) {
      new ModelReport(graph.hypergraph()).printTables(terminal, output);
    }
    return Main.SUCCESS;
  }
}
