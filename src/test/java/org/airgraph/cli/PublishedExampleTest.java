package org.airgraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suppliers, parts and catalogue of the R3DM article, against what it publishes. */
class PublishedExampleTest {
  private static final List<String> LINKS =
      List.of("--link", "Catalogue.catSID=Supplier.supID", "--link", "Catalogue.catPID=Part.prtID");

  private static final Map<String, List<String>> SELECTIONS =
      Map.of(
          "none", List.of(),
          "part", List.of("-s", "prtID=998"),
          "part+price", List.of("-s", "prtID=998", "-s", "catPrice=7.95"));

  /** The article knows no alternatives, and counts them as excluded. */
  private static final Map<String, String> STATUS =
      Map.of("S", "selected", "O", "possible", "A", "excluded", "X", "excluded");

  @TempDir static Path folder;
  private static Path data;

  @BeforeAll
  static void load() {
    data = TestFiles.shared("data/spc");
    List<Path> files =
        List.of(
            data.resolve("Supplier.csv"), data.resolve("Part.csv"), data.resolve("Catalogue.csv"));
    Run.of("load", files, LINKS, "--db", folder.resolve("csv.air")).text();
    Path workbook = data.resolve("SuppliersPartsCatalogue.xlsx");
    Run.of("load", workbook, LINKS, "--db", folder.resolve("workbook.air")).text();
  }

  @ParameterizedTest
  @CsvSource({"csv,index", "csv,graph", "workbook,index", "workbook,graph"})
  void everyValueHasThePublishedState(String source, String engine) throws IOException {
    boolean withIds = source.equals("csv");
    List<List<String>> published = table("expected-states.tsv");
    List<String> fields = published.stream().map(row -> row.get(1)).distinct().toList();
    List<String> show = fields.stream().map(field -> "--show=" + field).toList();
    Path database = folder.resolve(source + ".air");
    List<List<String>> found = new ArrayList<>();
    SELECTIONS.forEach(
        (name, selection) -> {
          JsonNode result =
              Run.of("select", database, selection, show, "--engine", engine, "--format=json")
                  .json();
          for (String field : fields) {
            for (JsonNode value : result.get("fields").get(field).get("values")) {
              String id = withIds ? value.get("id").asText() : "";
              String status = STATUS.get(value.get("state").asText());
              found.add(List.of(name, field, id, value.get("text").asText(), status));
            }
          }
        });
    if (!withIds) {
      published.forEach(row -> row.set(2, ""));
    }
    assertThat(found).hasSize(3 * 76).containsExactlyInAnyOrderElementsOf(published);
  }

  @Test
  void theCheapestOfferHasThePublishedIds() {
    JsonNode tables =
        Run.of(
                "select",
                folder.resolve("csv.air"),
                SELECTIONS.get("part+price"),
                "--rows=Supplier",
                "--rows=Part",
                "--rows=Catalogue",
                "--format=json")
            .json()
            .get("tables");
    assertThat(tables.findValues("ids"))
        .map(JsonNode::toString)
        .containsExactly("[\"#68:1\"]", "[\"#69:7\"]", "[\"#70:11\"]");
  }

  @Test
  void plainSqlWalksThePublishedLinksBothWays() throws IOException {
    List<List<String>> figure = table("figure6-links.tsv");
    List<String> published = figure.stream().map(row -> row.get(0) + "," + row.get(1)).toList();
    String records = figure.stream().map(row -> row.get(0)).distinct().toList().toString();
    String atoms = figure.stream().map(row -> row.get(1)).distinct().toList().toString();
    Set<String> notDrawn = Set.of("#73", "#74", "#76", "#84", "#85");

    List<String> outward =
        sql("SELECT @rid AS record, out() AS atom FROM " + records + " UNWIND atom");
    assertThat(outward).hasSize(51);
    assertThat(outward)
        .filteredOn(link -> !notDrawn.contains(link.replaceAll(".*,|:\\d+$", "")))
        .containsExactlyInAnyOrderElementsOf(published);
    assertThat(sql("SELECT in() AS record, @rid AS atom FROM " + atoms + " UNWIND record"))
        .containsAll(published);
    assertThat(sql("SELECT @rid, text FROM " + atoms))
        .hasSameElementsAs(figure.stream().map(row -> row.get(1) + "," + row.get(3)).toList());
  }

  private static List<String> sql(String query) {
    List<String> lines =
        Run.of("query", folder.resolve("csv.air"), "--sql", query, "--format=csv").lines();
    return lines.stream().skip(1).map(line -> line.replace("\"", "")).toList();
  }

  private static List<List<String>> table(String file) throws IOException {
    return Files.readAllLines(data.resolve(file)).stream()
        .skip(1)
        .<List<String>>map(line -> new ArrayList<>(List.of(line.split("\t", -1))))
        .toList();
  }
}
