package org.airgraph.cli;

import static org.airgraph.cli.Run.EXAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code select}, {@code get}, {@code model} and {@code query} print. */
class SelectTest {
  private static Run select(Object... options) {
    return Run.of("select", EXAMPLE, List.of(options));
  }

  @Test
  void jsonHasTheDocumentedShape() {
    JsonNode result =
        select("-s", "prtID=998", "--show", "prtID", "--rows", "Part", "--format=json").json();
    assertThat(result.at("/tables/Part"))
        .isEqualTo(
            Run.parse(
                """
                {"possible": 1, "total": 7, "ids": ["#69:5"],
                 "columns": ["prtID", "prtName", "prtMaterial", "prtGrams"],
                 "rows": [["998", "Rain gauge", "Copper", "850"]]}
                """));
    assertThat(result.at("/fields/prtID/values")).hasSize(7);
    assertThat(result.at("/fields/prtID/values/0"))
        .isEqualTo(
            Run.parse(
                """
                {"id": "#72:2", "text": "998", "state": "S", "frequency": 5}
                """));
    assertThat(result.at("/fields/supCountry"))
        .isEqualTo(
            Run.parse(
                """
                {"selected": 0, "possible": 3, "alternative": 0, "excluded": 1,
                 "selectedExcluded": 0}
                """));
  }

  @Test
  void aShownFieldIsKeyedAsItWasSpelled() {
    JsonNode fields = select("--show", "Catalogue.prtID", "--format=json").json().get("fields");
    assertThat(fields.get("Catalogue.prtID").get("values")).hasSize(7);
    assertThat(fields.has("prtID")).isFalse();
  }

  @Test
  void twoBoundsMakeARangeAndABlankIsNull() {
    JsonNode result =
        select("-s", "catPrice>46.9", "-s", "catPrice<=52", "--rows=Catalogue", "--format=json")
            .json();
    assertThat(result.at("/tables/Catalogue/rows").toString())
        .isEqualTo("[[\"202\",\"998\",\"52.00\",null,\"2025-04-14\"]]");
  }

  @Test
  void aConflictIsEmptyAndSaysSo() {
    Run run = select("-s", "prtID=998", "-s", "supCountry=Japan", "--format=json");
    assertThat(run.json().get("tables").findValuesAsText("possible")).containsOnly("0");
    assertThat(run.err()).contains("empty", "conflict");
  }

  @Test
  void aTableIsAlignedAndCountsWhatItLeavesOut() {
    assertThat(select("-s", "prtID=998", "--show=supName", "--limit=2").text())
        .doesNotContain("\033")
        .endsWith(
            """
            Values of supName
            id     text               state       frequency
            ─────  ─────────────────  ──────────  ─────────
            #79:0  Fjord Instruments  ○ possible          1
            #79:1  Kestrel Optics     ○ possible          1
            … 3 more rows (--limit N shows more)
            """);
  }

  @Test
  void csvAndFilesHoldOneCompleteList(@TempDir Path folder) throws IOException {
    List<String> offers = List.of("-s", "prtID=993", "--fields=supName", "--fields=catPrice");
    String csv = "supName,catPrice\nKestrel Optics,12.25\nThistle Labware,14.10\n";
    assertThat(Run.of("select", EXAMPLE, offers, "--format=csv").text()).isEqualTo(csv);
    Run.of("select", EXAMPLE, offers, "-o", folder.resolve("offers.csv")).text();
    assertThat(folder.resolve("offers.csv")).hasContent(csv);
    assertThat(select("--rows=Catalogue", "--format=csv").text())
        .isEqualTo(Files.readString(EXAMPLE.resolve("Catalogue.csv")));
    assertThat(select("--rows=Catalogue", "--format=csv", "--limit=3").lines()).hasSize(4);
    assertThat(select("--rows=Part", "--show=prtID", "--format=csv").refusal())
        .contains("one list");
  }

  @Test
  void searchSelectsInOneFieldOrListsFromAll() {
    assertThat(select("--search", "prtName=rain", "--fields=prtID", "--format=csv").lines())
        .containsExactly("prtID", "998");
    JsonNode found = select("--search", "sa", "--format=json").json().get("search");
    assertThat(found.findValuesAsText("text")).containsExactly("Sample flask", "Sakura Sensors");
  }

  @Test
  void whyAndExplainShowThePath() {
    JsonNode tied =
        select("-s", "prtID=998", "--why", "supCountry=Canada", "--explain", "--format=json")
            .json();
    assertThat(tied.at("/why/chains/0/stops").findValuesAsText("via"))
        .containsExactly("supCountry", "Supplier", "supID", "Catalogue", "prtID");
    assertThat(tied.at("/paths/2/path").toString())
        .isEqualTo("[\"prtID\",\"Catalogue\",\"supID\",\"Supplier\"]");
    assertThat(select("-s", "prtID=998", "--why", "supCountry=Japan").text())
        .contains("It is ruled out by prtID = 998.");
  }

  @Test
  void getListsNeighbours() {
    JsonNode atom = Run.of("get", EXAMPLE, "#72:2", "--format=json").json();
    assertThat(atom.get("text").asText()).isEqualTo("998");
    assertThat(atom.get("neighbours").findValuesAsText("id"))
        .containsExactly("#68:2", "#68:5", "#68:8", "#68:11", "#69:5");
    assertThat(Run.of("get", EXAMPLE, "69:5").text())
        .contains("Record #69:5 of Part", "Rain gauge");
  }

  @Test
  void modelListsTypesLinksAndBits() {
    JsonNode model = Run.of("model", EXAMPLE, "--format=json").json();
    assertThat(model.get("tables").findValuesAsText("type")).containsExactly("68", "69", "70");
    assertThat(model.at("/tables/0/rows").asInt()).isEqualTo(14);
    assertThat(model.at("/tables/0/columns/2/bits").asInt()).isEqualTo(4);
    assertThat(model.at("/fields/1/distinct").asInt()).isEqualTo(7);
    assertThat(model.get("links"))
        .hasSize(2)
        .contains(
            Run.parse(
                """
                {"from": ["Catalogue.supID"], "to": ["Supplier.supID"], "role": null}
                """));
  }

  @Test
  void gremlinSeesOnlyTheSelection() {
    String query = "g.V().hasLabel('catPrice').values('number').sum()";
    assertThat(
            Run.of("query", EXAMPLE, "-s", "prtID=998", "--gremlin", query, "--format=csv").lines())
        .containsExactly("result", "178.85");
  }

  @Test
  void controlCharactersNeverReachAScreen(@TempDir Path folder) throws IOException {
    String text = "a\033]0;title\007\u009b2J\u202eb";
    Path file = Files.writeString(folder.resolve("t.csv"), "n\033[2J,v\n1," + text + "\n2,x\n");
    for (String format : List.of("table", "csv", "json")) {
      Run run = Run.onScreen("select", file, "--rows=t", "--format", format);
      assertThat((run.text() + run.err()).replaceAll("\033\\[[\\d;]*m|\r\033\\[K", ""))
          .doesNotContain("\033", "\007", "\u009b", "\u202e");
    }
    assertThat(Run.onScreen("select", file, "-s", "v=y").refusal()).doesNotContain("\033");
    assertThat(Run.of("select", file, "--rows=t", "--format=csv").text()).contains(text);
  }

  @Test
  void wideCharactersKeepColumnsAligned(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "city,code\n東京都,a\nRome,b\n");
    assertThat(Run.of("select", file, "--rows=t").lines())
        .endsWith("#68:0  東京都  a", "#68:1  Rome    b");
  }

  @Test
  void onAWideModelAListThatWasAskedForIsNotBuried(@TempDir Path folder) throws IOException {
    String header = IntStream.range(0, 30).mapToObj(n -> "c" + n).collect(Collectors.joining(","));
    Path wide =
        Files.writeString(folder.resolve("wide.csv"), header + "\n" + "x,".repeat(29) + "y");

    assertThat(Run.of("select", wide, "-s", "c3=x", "--show", "c29").text())
        .contains("\nc3 ", "29 fields without a selection", "Values of c29")
        .doesNotContain("c17");
    assertThat(Run.of("select", wide, "--show", "c29", "--limit", 30).text()).contains("c17");
    assertThat(Run.of("select", wide, "-s", "c3=x").text()).contains("c17");
  }
}
