package org.airgraph.loader.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.airgraph.expressions.Pieces;
import org.airgraph.model.BadInputException;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the scripts of {@code scripts.txt}. Each has a title after {@code ##}, and then either its
 * tables after {@code =>} or a part of its error after {@code !!}.
 */
class ScriptExamplesTest {
  @TestFactory
  Stream<DynamicTest> examples(@TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("data"));
    Files.writeString(folder.resolve("data/a.csv"), "id,name\r\n1, Ann \r\n2,\r\n");
    Files.writeString(folder.resolve("data/b.csv"), "\uFEFFid,name\n3.0,NA\n");
    Files.write(
        folder.resolve("old.txt"),
        "report\n#note\nZoë;1,5\n".getBytes(Charset.forName("windows-1252")));
    Files.writeString(
        folder.resolve("part.qvs"), "\uFEFFSUB twice(x)\r\n  x = 2 * x;\r\nEND SUB // done");
    Files.writeString(folder.resolve("bad.qvs"), "\n\nDROP TABLE none;");
    Files.writeString(folder.resolve("self.qvs"), "$(Include=self.qvs)");
    String all = Files.readString(TestFiles.project("loader/src/test/resources/scripts.txt"));
    return Pieces.of(all, "## ").stream()
        .skip(1)
        .map(
            example ->
                DynamicTest.dynamicTest(
                    example.lines().findFirst().orElseThrow(), () -> check(folder, example)));
  }

  private static void check(Path folder, String example) {
    String body = example.substring(example.indexOf('\n') + 1);
    List<String> parts = Pieces.of(body, body.contains("\n!! ") ? "\n!! " : "\n=> ");
    if (body.contains("\n!! ")) {
      assertThatThrownBy(() -> Scripts.run(folder, parts.get(0)), example)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(parts.get(1).strip());
    } else {
      assertThat(Scripts.show(Scripts.run(folder, parts.get(0))))
          .as(example)
          .isEqualTo(String.join("\n", parts.subList(1, parts.size())).strip());
    }
  }
}
