package org.airgraph.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print a script that completes commands and options in Bash and Zsh.",
    footer = "  eval \"$(airgraph completion)\"")
final class CompletionCommand extends Subcommand {
  @Override
  int run(Terminal terminal) throws IOException {
    terminal.println(AutoComplete.bash("airgraph", Commands.all()));
    return Main.SUCCESS;
  }
}
