package org.airgraph.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.airgraph.cube.Cube;
import org.airgraph.loader.LoadOptions;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.Value;
import org.airgraph.testing.TrinoCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The contract on a cluster. It is heavy, so only {@code ./test-trino} runs it. */
@EnabledIfEnvironmentVariable(named = "TRINO_HOME", matches = ".+")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TrinoTest extends DirectContract {
  private TrinoCluster cluster;
  private int schemas;

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    cluster = new TrinoCluster(Path.of(System.getenv("TRINO_HOME")), folder);
  }

  @AfterAll
  void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Override
  String create(List<String> statements) throws SQLException {
    String schema = "data" + schemas++;
    try (Connection connection = DriverManager.getConnection(cluster.url("memory/" + schema));
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA " + schema);
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    return cluster.url("memory/" + schema);
  }

  @Override
  int rounds() {
    return 2;
  }

  @Override
  int selections() {
    return 2;
  }

  @Override
  boolean hasSnapshots() {
    return false;
  }

  @Override
  String endless() {
    return "SELECT sum(quantity) FROM tpch.sf1000.lineitem";
  }

  @Test
  void bothWorkersAnswerForTpch() throws SQLException {
    try (Both both = Both.of(LoadOptions.of(List.of(cluster.url("tpch/tiny"))))) {
      assertThat(both.graph().schema().links())
          .hasSize(10)
          .containsExactlyInAnyOrderElementsOf(both.loaded().schema().links());
      String before = cluster.column("SELECT max(query_id) FROM system.runtime.queries").get(0);
      both.agree(
          "cube",
          all ->
              Questions.cells(
                  Cube.of(all.where("mktsegment=BUILDING", "size<10"))
                      .by("shipmode")
                      .measure("Sum(quantity)", "Count(lineitem.orderkey)")));
      List<String> workers =
          cluster.column(
              "SELECT DISTINCT node_id FROM system.runtime.tasks JOIN system.runtime.queries USING (query_id)"
                  + " WHERE query NOT LIKE '%runtime%' AND raw_input_rows > 0 AND query_id > '"
                  + before
                  + "'");
      System.out.println("The selection was read by " + workers);
      assertThat(workers).containsExactlyInAnyOrder("worker-1", "worker-2");
    }
  }

  @Test
  void nanosecondsAreCompared() throws SQLException {
    String moment = "2024-01-01 10:00:00.123456789";
    String url =
        create(
            List.of(
                "CREATE TABLE events (moment TIMESTAMP(9), zoned TIMESTAMP(9) WITH TIME ZONE)",
                "INSERT INTO events VALUES (TIMESTAMP '%1$s', TIMESTAMP '%1$s +02:00'), (TIMESTAMP '2024-01-02 00:00:00', NULL)"
                    .formatted(moment)));
    try (Both both = Both.of(LoadOptions.of(List.of(url)))) {
      for (String operator : List.of("=", "!=", ">=")) {
        both.agree(
            operator, all -> Questions.rows(all.where("moment" + operator + moment), "events"));
      }
    }
  }

  @Test
  void nestedAndBinaryCellsAreTexts() throws SQLException {
    String url =
        create(
            List.of(
                "CREATE TABLE cells AS SELECT ARRAY[1, 2] AS list, MAP(ARRAY['a'], ARRAY[DATE '2024-01-31']) AS pairs,"
                    + " CAST(ROW(ARRAY[1], 'x') AS ROW(a ARRAY(INT), b VARCHAR)) AS nest, JSON '[true]' AS tree, X'00ff' AS bytes"));
    try (Both both = Both.of(LoadOptions.of(List.of(url)))) {
      assertThat(both.direct().select("bytes", "0x00ff").table("cells").rows(1).toList().get(0))
          .extracting(Value::text)
          .containsExactly(
              "[1,2]", "{\"a\":\"2024-01-31\"}", "{\"a\":[1],\"b\":\"x\"}", "[true]", "0x00ff");
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aKilledWorkerGivesAnErrorOrTheWholeAnswer() throws Exception {
    try (Warehouse warehouse = new Warehouse(cluster.url("tpch/sf1"), DirectOptions.DEFAULT);
        Stream<Long> keys =
            warehouse.stream(
                new Sql.Bound("SELECT orderkey, comment FROM lineitem"), row -> row.getLong(1))) {
      // The first rows have arrived, and the workers hold the rest.
      cluster.killAWorker();
      try {
        assertThat(keys.count()).isEqualTo(6_001_215);
        System.out.println("With a worker killed, the answer was whole.");
      } catch (AirGraphException failure) {
        System.out.println("With a worker killed: " + failure.getMessage());
        assertThat(failure).hasMessageContaining("worker node");
      }
    }
  }
}
