package org.airgraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.airgraph.testing.PostgresServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectTest {
  private static PostgresServer server;
  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    server = PostgresServer.start();
    server.execute(
        """
        CREATE TABLE maker (maker_id int PRIMARY KEY, country text);
        CREATE TABLE item (name text, maker_id int REFERENCES maker, price numeric(9,2));
        INSERT INTO maker VALUES (1, 'NO'), (2, 'UK'), (3, 'UK');
        INSERT INTO item VALUES ('cap', 1, 1.50), ('hat', 2, 2.25), ('tie', 2, 4), ('pin', NULL, 8);
        """);
  }

  @AfterAll
  static void stop() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void selectGivesTheLoadedAnswerWithoutIds() {
    List<String> select =
        List.of(
            "select",
            server.url(),
            "-s",
            "country=UK",
            "--show",
            "name",
            "--rows",
            "maker",
            "--format",
            "json");
    JsonNode loaded = Run.of(select).json();
    loaded.findParents("id").forEach(node -> ((ObjectNode) node).remove("id"));
    loaded.findParents("ids").forEach(node -> ((ObjectNode) node).remove("ids"));
    assertThat(Run.of(select, "--direct").json()).isEqualTo(loaded);
    assertThat(Run.of(select.subList(0, 8), "--direct").text())
        .contains("hat, tie")
        .doesNotContain("#");
  }

  @Test
  void cubeExplainsItsSqlWithoutThePassword() {
    List<String> cube =
        List.of(
            "cube", server.url(), "-s", "price>1", "-d", "country", "-m", "Sum(price)", "--totals");
    Run direct = Run.of(cube, "--direct", "--explain");
    assertThat(direct.text()).isEqualTo(Run.of(cube).text());
    assertThat(direct.err()).contains("GROUP BY", "> ?").doesNotContain(server.password());
  }

  @Test
  void modelHasTheLinksAndCanBeSaved() {
    Path file = folder.resolve("model.json");
    JsonNode model =
        Run.of("model", server.url(), "--direct", "--save", file, "--format", "json").json();
    assertThat(model.get("links"))
        .hasSize(1)
        .isEqualTo(Run.of("model", server.url(), "--format", "json").json().get("links"));
    assertThat(Run.of("model", server.url(), "--direct", "--model", file).text())
        .contains("maker_id");
  }

  @Test
  void aSliceIsAnOrdinaryDatabaseThatNeverPassesForTheWhole() {
    Path slice = folder.resolve("slice.air");
    List<Object> load = List.of("load", server.url(), "--db", slice, "--no-graph");
    Run refused = Run.of(load, "--direct", "-s", "country=UK", "--max-rows", 3);
    assertThat(refused.refusal()).contains("4 rows", "--max-rows");
    assertThat(slice).doesNotExist();
    assertThat(Run.of(load, "--direct", "-s", "country=UK").err()).contains("item 2, maker 2");
    assertThat(Run.of("cube", slice, "-m", "Sum(price)", "--format", "csv").lines())
        .endsWith("6.25");
    assertThat(Run.of("reload", slice).refusal()).contains("slice");
    assertThat(Run.of(load).refusal()).contains("--replace").doesNotContain(server.password());
  }

  @Test
  void exportDrawsTheSlice() {
    Path file = folder.resolve("uk.graphml");
    Run.of("export", server.url(), "--direct", "-s", "country=UK", "-o", file).text();
    assertThat(file).content().contains(">hat<").doesNotContain(">cap<", server.password());
  }

  @Test
  void whatNeedsLoadedDataIsRefused() {
    assertThat(
            Run.of("cube", server.url(), "--direct", "-m", "Max(Aggr(Count(maker_id), maker_id))")
                .refusal())
        .contains("Aggr");
    assertThat(Run.of("select", Run.EXAMPLE, "--direct").refusal()).contains("jdbc:");
    assertThat(Run.of("load", Run.EXAMPLE, "-s", "prtID=998").refusal()).contains("--direct");
  }
}
