package org.airgraph.direct;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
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
  void nothingCanBeWritten() throws SQLException {
    try (Warehouse warehouse =
        new Warehouse(create(List.of("CREATE TABLE one (n INTEGER)")), DirectOptions.DEFAULT)) {
      assertThatThrownBy(
              () ->
                  warehouse.read(
                      new Sql().finish("INSERT INTO one VALUES (1) RETURNING n"), ResultSet::next))
          .hasMessageContaining("read-only")
          .hasMessageNotContaining(Objects.requireNonNull(server).password());
    }
  }
}
