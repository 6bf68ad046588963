package org.airgraph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.airgraph.testing.TestFiles;

/** The fenced blocks and the instructions for tests on a page of the docs. */
final class Page {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$|^<!-- (needs|given): ([^\\n]*) -->$");

  /** What stands between fences, under the word after the first; or the same of an instruction. */
  record Block(String kind, String text) {}

  private Page() {}

  static List<Block> blocks(String page) throws IOException {
    return BLOCK
        .matcher(Files.readString(TestFiles.project(page)))
        .results()
        .map(
            found ->
                found.group(3) == null
                    ? new Block(found.group(1), found.group(2))
                    : new Block(found.group(3), found.group(4)))
        .toList();
  }

  static List<String> texts(String page, String kind) throws IOException {
    return blocks(page).stream().filter(block -> block.kind.equals(kind)).map(Block::text).toList();
  }
}
