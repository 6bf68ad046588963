package org.airgraph.cli;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs everyday commands on the example, so that the launcher can keep the classes they load in an
 * archive that later starts map at once.
 */
public final class Rehearsal {
  /** Each gets the database as its input. */
  private static final List<String> COMMANDS =
      List.of(
          "model",
          "model --format json",
          "select -s prtID=998 -s catPrice<50 --show supName --rows Part --explain",
          "select -s supCountry=UK --fields supName --fields catPrice --format json",
          "select --search supName=fj* --rows Catalogue --format csv",
          "select -s prtID=998 --why supCountry=UK --search glass",
          "get 68:0");

  private Rehearsal() {}

  /** Takes the example's folder, and an empty folder to work in. Exits with the worst code. */
  public static void main(String[] arguments) {
    System.exit(run(Path.of(arguments[0]), Path.of(arguments[1])));
  }

  static int run(Path example, Path scratch) {
    String database = scratch.resolve("example.air").toString();
    int worst = run(List.of("load", example.toString(), "--db", database, "--no-graph"));
    for (String command : COMMANDS) {
      List<String> words = new ArrayList<>();
      for (String word : command.split(" ", -1)) {
        words.add(word.startsWith("./") ? scratch.resolve(word).toString() : word);
      }
      words.add(1, database);
      worst = Math.max(worst, run(words));
    }
    return worst;
  }

  private static int run(List<String> words) {
    Terminal unseen = new Terminal(OutputStream.nullOutputStream(), System.err, false, false);
    return Main.run(unseen, words.toArray(String[]::new));
  }
}
