package org.airgraph.benchmarks;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.airgraph.testing.PostgresServer;
import org.postgresql.PGConnection;

/** The clicks of {@link DirectClickWorkload} on PostgreSQL, at a tenth of the scale. */
final class DirectPostgresWorkload implements Workload {
  /** The keys, and an index on each column that refers to one, as a warehouse would have. */
  private static final String INDEXES =
      """
      ALTER TABLE region ADD PRIMARY KEY (r_regionkey);
      ALTER TABLE nation ADD PRIMARY KEY (n_nationkey);
      ALTER TABLE supplier ADD PRIMARY KEY (s_suppkey);
      ALTER TABLE customer ADD PRIMARY KEY (c_custkey);
      ALTER TABLE part ADD PRIMARY KEY (p_partkey);
      ALTER TABLE partsupp ADD PRIMARY KEY (ps_partkey, ps_suppkey);
      ALTER TABLE orders ADD PRIMARY KEY (o_orderkey);
      ALTER TABLE lineitem ADD PRIMARY KEY (l_orderkey, l_linenumber);
      CREATE INDEX ON supplier (s_nationkey);
      CREATE INDEX ON customer (c_nationkey);
      CREATE INDEX ON partsupp (ps_suppkey);
      CREATE INDEX ON orders (o_custkey);
      CREATE INDEX ON lineitem (l_partkey, l_suppkey);
      CREATE INDEX ON lineitem (l_suppkey)
      """;

  @Override
  public String heap() {
    return "128m";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (PostgresServer server = PostgresServer.start();
        Connection peer = DriverManager.getConnection(server.url())) {
      for (String table : Tpch.TABLES) {
        Path file = bench.tpch(bench.scale() / 10).resolve(table + ".csv");
        try (BufferedReader lines = Files.newBufferedReader(file)) {
          String columns =
              Arrays.stream(lines.readLine().split(","))
                  .map(column -> column + " " + Tpch.sqlType(column))
                  .collect(Collectors.joining(", "));
          server.execute("CREATE TABLE " + table + " (" + columns + ")");
          peer.unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("COPY " + table + " FROM STDIN CSV", lines);
        }
      }
      server.execute(INDEXES);
      server.execute("VACUUM ANALYZE");
      try (Statement statement = peer.createStatement()) {
        // Compiling takes longer than it saves, and airgraph turns it off too.
        statement.execute("SET jit = off");
      }
      DirectRace.run(bench, server.url(), peer, DirectRace.Pace.USUAL);
    }
  }
}
