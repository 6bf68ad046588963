package org.airgraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocLinksTest {
  private static final Pattern CODE = Pattern.compile("(?ms)^```.*?^```$|`[^`\\n]*`");
  private static final Pattern LOCAL_LINK =
      Pattern.compile("\\]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  @ParameterizedTest
  @MethodSource("org.airgraph.cli.DocsTest#pages")
  void linksLeadToAFileAndAHeading(String page) throws IOException {
    Path file = TestFiles.project(page);
    String prose = CODE.matcher(Files.readString(file)).replaceAll("");
    for (MatchResult link : LOCAL_LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
      assertThat(target).as("a link in %s", page).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(anchors(target)).as("a link in %s", page).contains(link.group(2));
      }
    }
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    String readme = Files.readString(TestFiles.project("README.md"));

    assertThat(DocsTest.pages())
        .filteredOn(page -> page.startsWith("docs/"))
        .allMatch(page -> readme.contains("(" + page + ")"));
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }
}
