package org.airgraph.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.airgraph.engine.IndexEngine;
import org.airgraph.loader.LoadOptions;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Selection;
import org.airgraph.testing.PostgresServer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresDirectTest extends DirectContract {
  private @Nullable PostgresServer server;
  private int schemas;

  @BeforeAll
  void start() throws IOException {
    server = PostgresServer.start();
  }

  @AfterAll
  void stop() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  @Override
  String create(List<String> statements) throws SQLException {
    String schema = "data" + schemas++;
    Objects.requireNonNull(server)
        .execute(
            "CREATE SCHEMA %1$s; SET search_path TO %1$s; %2$s; ANALYZE"
                .formatted(schema, String.join(";", statements)));
    return server.url() + "&currentSchema=" + schema;
  }

  @Override
  int rounds() {
    return 6;
  }

  @Override
  String endless() {
    return "SELECT pg_sleep(600)";
  }

  @Test
  void aBroadSelectionSharesNoSetsAndGivesTheSameAnswer() throws SQLException {
    String url =
        create(
            List.of(
                "CREATE TABLE shop AS SELECT n AS shop_id, n % 7 AS town FROM generate_series(1, 500) n",
                "ALTER TABLE shop ADD PRIMARY KEY (shop_id)",
                "CREATE TABLE sale AS SELECT 1 + n % 500 AS shop_id, n % 101 AS price, n % 3 AS till"
                    + " FROM generate_series(1, 60000) n",
                "ALTER TABLE sale ADD FOREIGN KEY (shop_id) REFERENCES shop"));
    try (Both both = Both.of(LoadOptions.of(List.of(url)))) {
      for (String condition : List.of("price>10", "price>98")) {
        both.sent().clear();
        both.agree(
            condition,
            all ->
                all
                    .where(condition)
                    .fields(List.of(all.schema().field("town"), all.schema().field("till")))
                    .stream()
                    .map(FieldView::possibleFrequencies)
                    .toList());
        assertThat(both.sent())
            .filteredOn(sql -> sql.startsWith("WITH"))
            .singleElement()
            .matches(sql -> sql.contains(" AS (SELECT") == condition.equals("price>98"));
      }
    }
  }

  @Test
  void aSliceIsSpelledAlikeHoweverOftenItIsFetched() throws SQLException {
    String url =
        create(
            List.of(
                "CREATE TABLE cells (sizes INTEGER[], place POINT, opens TIMETZ)",
                "INSERT INTO cells VALUES ('{1,2}', '(1,2)', '10:00+02')"));
    try (Both both = Both.of(LoadOptions.of(List.of(url)))) {
      Slice slice = both.graph().slice(both.direct());
      for (int fetch = 0; fetch < 7; fetch++) {
        assertThat(Questions.rows(Selection.of(new IndexEngine(slice.fetch().dataset())), "cells"))
            .isEqualTo(Questions.rows(both.loaded(), "cells"));
      }
    }
  }

  @Test
  void nothingCanBeWritten() throws SQLException {
    try (Warehouse warehouse =
        new Warehouse(create(List.of("CREATE TABLE one (n INTEGER)")), DirectOptions.DEFAULT)) {
      assertThatThrownBy(
              () ->
                  warehouse.read(
                      new Sql.Bound("INSERT INTO one VALUES (1) RETURNING n"), ResultSet::next))
          .hasMessageContaining("read-only")
          .hasMessageNotContaining(Objects.requireNonNull(server).password());
    }
  }
}
