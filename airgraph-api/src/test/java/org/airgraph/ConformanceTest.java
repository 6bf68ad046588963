package org.airgraph;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.airgraph.cube.Cell;
import org.airgraph.cube.Cube;
import org.airgraph.cube.CubeResult;
import org.airgraph.model.Column;
import org.airgraph.model.Value;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Selection;
import org.airgraph.ops.Session;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Results that Qlik has published, each from a load script, some clicks and one question. */
class ConformanceTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TestFactory
  List<DynamicTest> publishedCases(@TempDir Path folder) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(TestFiles.shared("conformance/qlik-cases.jsonl"))) {
      JsonNode known = JSON.readTree(line);
      String id = known.path("id").asText();
      tests.add(DynamicTest.dynamicTest(id, () -> run(known, folder.resolve(id + ".qvs"))));
    }
    return tests;
  }

  private static void run(JsonNode known, Path script) throws IOException {
    try (AirGraph graph = AirGraph.load(Files.writeString(script, known.path("script").asText()))) {
      Session session = Session.of(graph.all());
      for (JsonNode click : known.path("select")) {
        session.click(click.path("field").asText(), texts(click.path("values")));
      }
      Cube cube = Cube.of(session).variables(graph.variables());
      if (known.has("eval")) {
        assertThat(cube.evaluate(known.at("/eval/expr").asText()))
            .hasToString(known.at("/eval/text").asText());
      } else if (known.has("table")) {
        checkTable(graph.all(), known.path("table"));
      } else if (known.has("cube")) {
        checkCube(cube, known.path("cube"));
      } else {
        checkStates(session.selection(), known.required("states"));
      }
    }
  }

  private static void checkCube(Cube empty, JsonNode expected) {
    CubeResult result =
        empty
            .by(texts(expected.path("dims")).toArray(String[]::new))
            .measure(texts(expected.path("measures")).toArray(String[]::new))
            .compute();
    assertThat(result.rows().map(row -> row.stream().map(Cell::toString).toList()))
        .containsExactlyInAnyOrderElementsOf(rows(expected.path("rows")));
  }

  private static void checkTable(Selection all, JsonNode expected) {
    String name = expected.path("name").asText();
    List<String> columns = texts(expected.path("columns"));
    assertThat(all.schema().role(name).table().columns())
        .extracting(Column::name)
        .containsExactlyInAnyOrderElementsOf(columns);
    assertThat(
            all.table(name)
                .records()
                .map(
                    record ->
                        columns.stream()
                            .map(column -> record.value(column).map(Value::text).orElse("-"))
                            .toList()))
        .containsExactlyInAnyOrderElementsOf(rows(expected.path("rows")));
  }

  private static void checkStates(Selection selection, JsonNode expected) {
    FieldView field = selection.field(expected.path("field").asText());
    for (Map.Entry<String, JsonNode> value : expected.path("expect").properties()) {
      assertThat(field.find(value.getKey()).state().code())
          .as(value.getKey())
          .isEqualTo(value.getValue().asText());
    }
  }

  private static List<List<String>> rows(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false).map(ConformanceTest::texts).toList();
  }

  private static List<String> texts(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false).map(JsonNode::asText).toList();
  }
}
