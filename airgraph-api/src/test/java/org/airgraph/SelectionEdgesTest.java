package org.airgraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.merge.Merge;
import org.airgraph.model.AirId;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Selection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Selections on loaded files: across snapshots, in local spellings, and on next to no data. */
class SelectionEdgesTest {
  @TempDir Path folder;

  private Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private static List<String> rows(Selection selection) {
    return selection.table("t").records().map(row -> String.join(" ", row.texts())).toList();
  }

  @Test
  void aRecordKeepsItsIdThroughAMergeAndIsFoundByItsCellsAfterAReload() throws IOException {
    Path database = folder.resolve("data.air");
    LoadOptions source = LoadOptions.of(file("t.csv", "name,n\na,1\nb,2\n"));
    try (AirGraph first = AirGraph.load(source, Storage.in(database).withoutGraph())) {
      Selection second = first.all().selectIds(AirId.parse("#68:1"));
      first.merge(Merge.into("t", file("change.csv", "name,n\nb,5\n"), "name"));
      try (AirGraph merged = first.refresh()) {
        assertThat(rows(second.on(merged.hypergraph()))).containsExactly("b 5");
      }
      try (AirGraph reloaded = AirGraph.load(file("t.csv", "name,n\nc,3\na,1\nb,2\n"))) {
        assertThat(rows(second.on(reloaded.hypergraph()))).containsExactly("b 2");
      }
    }
  }

  @Test
  void aTypedNumberIsNeverReadAsAThousandthOrTenTimesWhatWasMeant() throws IOException {
    try (AirGraph graph = AirGraph.load(file("t.csv", "name;n\na;12,50\nb;1.250,75\n"))) {
      assertThat(rows(graph.all().where("n>1.000,0"))).containsExactly("b 1.250,75");
      assertThat(rows(graph.all().where("n<12.6"))).containsExactly("a 12,50");
      assertThat(rows(graph.all().selectRange("n", 12.501, null))).containsExactly("b 1.250,75");
      assertThatThrownBy(() -> graph.all().where("n>1.000"))
          .hasMessageContaining("Write 1000 or 1,000");
    }
    try (AirGraph graph = AirGraph.load(file("t.csv", "name,n\na,12.5\nb,\"1,250.75\"\n"))) {
      assertThat(rows(graph.all().where("n>1,000"))).containsExactly("b 1,250.75");
      assertThatThrownBy(() -> graph.all().where("n>1,5")).hasMessageContaining("not a number");
    }
  }

  @Test
  void emptyTablesAndBlankColumnsHaveNoValuesInAnyOrder() throws IOException {
    try (AirGraph graph =
        AirGraph.load(file("t.csv", "name,blank\na,\nb,\n"), file("none.csv", "other,more\n"))) {
      Selection chosen = graph.select("name", "a");
      for (String field : List.of("blank", "other")) {
        for (FieldView.Order order : FieldView.Order.values()) {
          assertThat(chosen.field(field).values(order)).isEmpty();
        }
        assertThat(chosen.search(field, "~x").isConflicting()).isTrue();
        assertThat(chosen.selectAll(field).isConflicting()).isTrue();
      }
      assertThat(chosen.missing("blank").table("t").count()).isOne();
    }
  }
}
