package org.airgraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.airgraph.loader.LoadOptions;
import org.airgraph.testing.PostgresServer;
import org.airgraph.testing.Queries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A script keeps a database current from the change table of a PostgreSQL server. */
class ChangeFeedTest {
  private static final String TABLES =
      """
      CREATE TABLE stock (id int PRIMARY KEY, item text, amount numeric(8,2));
      CREATE TABLE changes (seq serial, op text, id int, item text, amount numeric(8,2));
      CREATE TABLE runs (seen int);
      CREATE FUNCTION log() RETURNS trigger AS $$
        DECLARE r stock := coalesce(NEW, OLD);
        BEGIN
          INSERT INTO changes (op, id, item, amount) VALUES (TG_OP, r.id, r.item, r.amount);
          RETURN NULL;
        END $$ LANGUAGE plpgsql;
      CREATE TRIGGER log AFTER INSERT OR UPDATE OR DELETE ON stock FOR EACH ROW EXECUTE FUNCTION log();
      INSERT INTO stock SELECT n, 'item ' || n % 7, n * 1.25 FROM generate_series(0, 30) n;
      """;
  private static final String SCRIPT =
      """
      LIB CONNECT TO 'Shop';
      IF NOT IsPartialReload() THEN
        Last: SELECT coalesce(max(seq), 0) AS last FROM changes;
        LET seen = Peek('last');
        DROP TABLE Last;
      END IF
      Stock: SELECT id, item, amount FROM stock;
      MERGE ONLY (seq, seen) ON id CONCATENATE (Stock)
        SELECT op, seq, id, item, amount FROM changes WHERE seq > $(seen);
      SQL INSERT INTO runs VALUES ($(seen));
      """;

  @Test
  void partialReloadsFollowTheSource(@TempDir Path folder) throws Exception {
    Path database = folder.resolve("shop.air");
    try (PostgresServer server = PostgresServer.start()) {
      server.execute(TABLES);
      LoadOptions options =
          LoadOptions.of(Files.writeString(folder.resolve("shop.qvs"), SCRIPT))
              .withLibraries(List.of("Shop=" + server.url()));
      AirGraph.load(options, Storage.in(database)).close();
      Random random = new Random(3);
      for (int round = 0; round < 4; round++) {
        // The third round has no changes.
        for (int change = 0; change < (round == 2 ? 0 : 6); change++) {
          server.execute(randomChange(random));
        }
        try (AirGraph graph = AirGraph.reloadPartial(database, options)) {
          assertThat(stock(graph))
              .containsExactlyInAnyOrderElementsOf(
                  query(server, "SELECT concat_ws(',', id, item, amount) FROM stock"));
          assertThat(List.of(graph.variables().get("seen")))
              .isEqualTo(query(server, "SELECT max(seq) FROM changes"))
              .isEqualTo(query(server, "SELECT max(seen) FROM runs"));
          assertThat(graph.select("id", 0).table("Stock").records())
              .singleElement()
              .extracting(record -> record.id().toString())
              .isEqualTo("#68:0");
        }
      }
      try (AirGraph index = AirGraph.open(database);
          AirGraph graph = AirGraph.open(database, Engine.GRAPH)) {
        assertThat(stock(graph)).isEqualTo(stock(index));
        assertThat(index.database().orElseThrow().metadata().toString())
            .doesNotContain(server.password());
      }
    }
  }

  private static String randomChange(Random random) {
    int id = 1 + random.nextInt(40);
    return random.nextInt(3) == 0
        ? "DELETE FROM stock WHERE id = " + id
        : "INSERT INTO stock VALUES (%d, 'new %d', %d.05) ON CONFLICT (id) DO UPDATE SET amount = excluded.amount"
            .formatted(id, id % 3, random.nextInt(99));
  }

  private static List<String> stock(AirGraph graph) {
    return graph
        .cube(graph.all())
        .by("id", "item", "amount")
        .compute()
        .rows()
        .map(row -> row.stream().map(Object::toString).collect(Collectors.joining(",")))
        .toList();
  }

  private static List<String> query(PostgresServer server, String sql) throws SQLException {
    return Queries.firstColumn(server.url(), sql);
  }
}
