package org.airgraph.cli;

import java.io.IOException;
import org.airgraph.AirGraph;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Show tables, fields, links, ids and sizes, with advice on size.",
    footer = {"  airgraph model suppliers.air"})
final class ModelCommand extends Subcommand {
  @Mixin private OutputOptions output = new OutputOptions();
  @Mixin private InputOptions input = new InputOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    try (AirGraph graph = input.open(terminal)) {
      new ModelReport(graph.hypergraph()).print(terminal, output);
    }
    return Main.SUCCESS;
  }
}
