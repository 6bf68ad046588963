package org.airgraph.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.airgraph.AirGraph;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Load a database's sources again.",
      "The options of the last load hold, except those given here. A database's password is never"
          + " stored: put it in AIRGRAPH_JDBC_PASSWORD."
    },
    footer = {"  airgraph reload suppliers.air", "  airgraph reload suppliers.air --null n/a"})
final class ReloadCommand extends Subcommand {
  @Parameters(paramLabel = "DB", description = "A database, NAME.air.")
  private Path database = Path.of("");

  @Mixin private SourceOptions sources = new SourceOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  int run(Terminal terminal) throws IOException {
    try (AirGraph graph =
        AirGraph.reload(
            database, last -> sources.applyTo(last).withProgress(terminal.progress()))) {
      InputOptions.printReport(graph, terminal);
      new ModelReport(graph.hypergraph()).printTables(terminal, output);
    }
    return Main.SUCCESS;
  }
}
