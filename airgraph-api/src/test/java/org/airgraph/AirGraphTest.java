package org.airgraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.merge.Merge;
import org.airgraph.model.BadInputException;
import org.airgraph.ops.Selection;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AirGraphTest {
  private static final Path EXAMPLE = TestFiles.project("examples/suppliers");

  @TempDir Path folder;

  private static List<String> cheapest(Selection part) {
    return part.select("catPrice", part.field("catPrice").min())
        .table("Supplier")
        .records()
        .map(supplier -> supplier.text("supName"))
        .toList();
  }

  @Test
  void aMergeShowsOnlyAfterARefresh() throws IOException {
    Storage storage = Storage.in(folder.resolve("suppliers.air")).withoutGraph();
    Path offer = Files.writeString(folder.resolve("new.csv"), "supID,prtID,catPrice\n205,998,30\n");
    try (AirGraph graph = AirGraph.load(LoadOptions.of(EXAMPLE), storage)) {
      Selection part = graph.select("prtID", 998);
      graph.merge(Merge.into("Catalogue", offer, "supID", "prtID"));
      assertThat(cheapest(part)).containsExactly("Maple Field Supply");
      try (AirGraph later = graph.refresh()) {
        assertThat(cheapest(part.on(later.hypergraph()))).containsExactly("Sakura Sensors");
      }
    }
  }

  @Test
  void anExportNamesItsSourcesButNotTheirFolders() {
    Path file = folder.resolve("part.gexf");
    try (AirGraph graph = AirGraph.load(EXAMPLE)) {
      graph.export(graph.select("prtID", 998), file);
    }
    assertThat(file).content().contains("Part.csv").doesNotContain("examples/suppliers");
  }

  @Test
  void gremlinGivesTheSameAnswersOnBothEngines() {
    List<List<Object>> answers = new ArrayList<>();
    for (Engine engine : Engine.values()) {
      try (AirGraph graph = AirGraph.load(LoadOptions.of(EXAMPLE), Storage.NONE, engine)) {
        Selection british = graph.select("supCountry", "UK");
        answers.add(
            graph
                .gremlin(british)
                .V()
                .has("prtID", "number", 998)
                .in()
                .out("catPrice")
                .values("text")
                .toList());
      }
    }
    assertThat(answers).containsOnly(List.of("52.00", "41.20"));
  }

  @Test
  void theLeastOfNoValueIsBadInput() {
    try (AirGraph graph = AirGraph.load(TestFiles.project("examples/suppliers"))) {
      assertThatThrownBy(() -> graph.select("prtID", 999).field("catPrice").min())
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("catPrice has no possible value under prtID = 999");
    }
  }

  @Test
  void aValueWithACommaIsNotDescribedAsTwo(@TempDir Path scratch) throws IOException {
    Path names = Files.writeString(scratch.resolve("t.tsv"), "id\tname\n1\tLee, Ann\n2\tBo\n");
    try (AirGraph graph = AirGraph.load(names)) {
      assertThat(graph.select("name", "Lee, Ann", "Bo").describeFully())
          .containsExactly("name = Bo, \"Lee, Ann\"");
    }
  }
}
