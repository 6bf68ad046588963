package org.airgraph.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command. Picocli fills in its options; {@link Main} reports whatever it throws. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    descriptionHeading = "%n",
    parameterListHeading = "%n",
    optionListHeading = "%nOptions:%n",
    footerHeading = "%nExamples:%n")
abstract class Subcommand {
  /** Puts these options after a command's own in its help. */
  private static final int LAST = 1000;

  @Option(
      names = {"-q", "--quiet"},
      order = LAST,
      description = "Print no progress or notes; warnings and errors remain.")
  boolean quiet;

  @Option(names = "--debug", order = LAST + 1, description = "Print a failure's stack trace.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      order = LAST + 2,
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  /** Does the work, and returns the exit code. */
  abstract int run(Terminal terminal) throws IOException;

  final int start(Terminal terminal) throws IOException {
    terminal.setQuiet(quiet);
    return run(terminal);
  }
}
