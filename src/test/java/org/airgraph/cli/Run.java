package org.airgraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.airgraph.testing.TestFiles;

/** One command, run in this process, and what it printed. */
record Run(int exitCode, String out, String err) {
  static final Path EXAMPLE = TestFiles.project("examples/suppliers");

  /** Arguments count by their text; a collection gives several. */
  static Run of(Object... arguments) {
    return of(false, arguments);
  }

  /** As if standard output and standard error were a screen. */
  static Run onScreen(Object... arguments) {
    return of(true, arguments);
  }

  private static Run of(boolean screen, Object[] arguments) {
    List<String> words = new ArrayList<>();
    for (Object argument : arguments) {
      Collection<?> parts = argument instanceof Collection<?> several ? several : List.of(argument);
      parts.forEach(part -> words.add(part.toString()));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = Main.run(new Terminal(out, err, screen, screen), words.toArray(String[]::new));
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Standard output, of a command that must have succeeded. */
  String text() {
    assertThat(exitCode).as(err).isZero();
    return out;
  }

  List<String> lines() {
    return text().lines().toList();
  }

  JsonNode json() {
    return parse(text());
  }

  static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The one message of a command that must have been refused as bad input. */
  String refusal() {
    assertThat(exitCode).as(err).isEqualTo(Main.BAD_INPUT);
    assertThat(out).isEmpty();
    assertThat(err).containsOnlyOnce("airgraph: ").doesNotContain("Exception", "    at ");
    return err.substring(err.indexOf("airgraph: "));
  }
}
