package org.airgraph.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.AirGraph;
import org.airgraph.Storage;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.merge.Merge;
import org.airgraph.testing.BrowserScript;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The page in Chromium. The walks are in {@code src/test/js/page.test.js}; this serves their data,
 * and merges or stops a server when they ask for it with a line of output.
 */
class BrowserTest {
  private static final String HOSTILE =
      """
      <img src=x onerror=alert(1)>,amount
      <script>alert(2)</script>,1
      \"""><svg onload=alert(3)>",2
      a&b=c#d%20 'e' $(f),3
      {x|y} 日本語,4
      """;

  @TempDir Path folder;

  private final Map<String, Served> servers = new HashMap<>();

  @AfterEach
  void stopServers() throws IOException {
    for (Served served : servers.values()) {
      served.close();
    }
  }

  @Test
  void theWalksPass() throws Exception {
    Path published = TestFiles.shared("data/spc");
    Path northwind = TestFiles.shared("data/northwind");
    Path database = folder.resolve("live.air");
    serve("PUBLISHED", AirGraph.load(publishedExample(published)));
    serve("NORTHWIND", AirGraph.load(northwind));
    serve("HOSTILE", AirGraph.load(Files.writeString(folder.resolve("hostile.csv"), HOSTILE)));
    serve("WIDE", AirGraph.load(wideTable()));
    serve("MILLION", AirGraph.load(millionNumbers()));
    AirGraph live =
        AirGraph.load(LoadOptions.of(Served.SUPPLIERS), Storage.in(database).withoutGraph());
    servers.put("LIVE", new Served(live, database, ServerOptions.defaults()));

    Path growing = Files.writeString(folder.resolve("growing.csv"), "fruit\napple\npear\n");
    Path refreshed = folder.resolve("growing.air");
    AirGraph first = AirGraph.load(LoadOptions.of(growing), Storage.in(refreshed).withoutGraph());
    servers.put("GROWING", new Served(first, refreshed, ServerOptions.defaults()));
    Files.writeString(growing, "fruit\nfig\napple\npear\n");

    Map<String, String> environment = new HashMap<>();
    servers.forEach((name, served) -> environment.put(name, served.explorer.address().toString()));
    environment.put("SHARED_DATA", published.getParent().toString());
    Process walks = BrowserScript.start("explorer/src/test/js/page.test.js", environment);
    StringBuilder output = new StringBuilder();
    try (BufferedReader lines = walks.inputReader(StandardCharsets.UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        switch (line) {
          case "PLEASE MERGE" -> mergeAnOffer(database);
          case "PLEASE STOP" -> servers.remove("LIVE").close();
          default -> output.append(line).append('\n');
        }
      }
      assertThat(walks.waitFor()).as("%s", output).isZero();
    } finally {
      walks.destroy();
    }
  }

  private void serve(String name, AirGraph graph) throws IOException {
    servers.put(name, new Served(graph, null, ServerOptions.defaults()));
  }

  private static LoadOptions publishedExample(Path data) {
    return LoadOptions.of(
            data.resolve("Supplier.csv"), data.resolve("Part.csv"), data.resolve("Catalogue.csv"))
        .withLinks(List.of("Catalogue.catSID=Supplier.supID", "Catalogue.catPID=Part.prtID"));
  }

  private Path wideTable() throws IOException {
    List<String> lines = new ArrayList<>();
    for (int row = -1; row < 30; row++) {
      String start = row < 0 ? "column" : row + "_";
      lines.add(
          IntStream.range(0, 400)
              .mapToObj(column -> start + column)
              .collect(Collectors.joining(",")));
    }
    return Files.write(folder.resolve("wide.csv"), lines);
  }

  private Path millionNumbers() throws IOException {
    Stream<String> numbers = IntStream.rangeClosed(1, 1_000_000).mapToObj(Integer::toString);
    return Files.write(
        folder.resolve("numbers.csv"), Stream.concat(Stream.of("n"), numbers).toList());
  }

  private void mergeAnOffer(Path database) throws IOException {
    Path offer =
        Files.writeString(folder.resolve("offer.csv"), "supID,prtID,catPrice\n205,998,30\n");
    try (AirGraph writer = AirGraph.open(database)) {
      writer.merge(Merge.into("Catalogue", offer, "supID", "prtID"));
    }
  }
}
