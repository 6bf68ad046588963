package org.airgraph.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.airgraph.cube.Cube;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.model.BadInputException;
import org.airgraph.ops.Selection;
import org.airgraph.testing.RandomDatasets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest extends DirectContract {
  @TempDir static Path folder;
  private int files;

  @Override
  String create(List<String> statements) throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve("data" + files++ + ".duckdb");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(String.join(";", statements));
    }
    return url;
  }

  @Override
  int rounds() {
    return 6;
  }

  @Override
  String endless() {
    return "SELECT sum(hash(range)) FROM range(1000000000000)";
  }

  @Test
  void linksBetweenLargeTablesAreFoundOnSamplesAndASliceHasALimit() throws SQLException {
    String url =
        create(
            List.of(
                "CREATE TABLE customers AS SELECT range AS id, 'c' || range % 7 AS segment FROM range(60000)",
                "CREATE TABLE orders AS SELECT range AS id, range * 7919 % 60000 AS customer_id FROM range(90000)",
                "CREATE TABLE lines AS SELECT range * 104729 % 90000 AS order_id, range % 50 AS amount FROM range(200000)"));
    try (DirectHypergraph graph =
        DirectHypergraph.connect(
            LoadOptions.of(List.of(url)),
            DirectOptions.DEFAULT.withMaxRows(100),
            new LoadReport())) {
      assertThat(graph.schema().links())
          .extracting(link -> link.from().get(0).name())
          .containsExactlyInAnyOrder("customer_id", "order_id");
      assertThat(Selection.of(graph).table("lines").rows(Long.MAX_VALUE).count())
          .isEqualTo(200_000);
      Slice slice = graph.slice(Selection.of(graph).select("amount", 3));
      assertThat(slice.rowCounts()).containsEntry("lines", 4000L);
      assertThatThrownBy(slice::fetch)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("--max-rows");
    }
  }

  /** Trino's way of asking is plain SQL, so it can be tried far more often here. */
  @Test
  void relayedKeysGiveTheSameAnswers() throws Exception {
    List<Sample> samples = new ArrayList<>(List.of(Sample.shop(), Sample.library()));
    for (int seed = 0; seed < Integer.getInteger("rounds", rounds()); seed++) {
      samples.add(Sample.of(RandomDatasets.stars(seed, 12)));
      samples.add(Sample.of(RandomDatasets.of(seed, 25)));
    }
    for (Sample sample : samples) {
      try (Both both = open(sample)) {
        both.graph().relayKeys();
        new Questions(both, samples.indexOf(sample)).ask(selections());
      }
    }
  }

  /** The file is pyarrow's, whose statistics leave out NaN, as the format asks. */
  @Test
  void notANumberIsBlankInAViewOfParquet() throws Exception {
    Path file = Path.of("src/test/resources/nan.parquet").toAbsolutePath();
    String url = create(List.of("CREATE VIEW cells AS SELECT * FROM '" + file + "'"));
    try (Both both = Both.of(LoadOptions.of(List.of(url)))) {
      for (String condition : List.of("varied>1", "varied>2.7", "same=1.5", "same!=1.5")) {
        both.agree(condition, all -> Questions.states(all.where(condition)));
      }
      for (String field : List.of("varied", "same")) {
        both.agree("missing " + field, all -> Questions.states(all.missing(field)));
      }
      both.agree(
          "cube",
          all ->
              Questions.cells(
                  Cube.of(all).by("same").measure("Count(varied)", "Sum(If(varied > 1, 1, 0))")));
    }
  }

  @Test
  void aLinkBetweenDifferentTypesIsRefused() throws SQLException {
    String url =
        create(List.of("CREATE TABLE a AS SELECT 1 AS x", "CREATE TABLE b AS SELECT '01' AS y"));
    LoadOptions options = LoadOptions.of(List.of(url)).withLinks(List.of("a.x=b.y"));
    assertThatThrownBy(
            () -> DirectHypergraph.connect(options, DirectOptions.DEFAULT, new LoadReport()))
        .hasMessageContaining("a.x and b.y");
  }
}
