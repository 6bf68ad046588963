package org.airgraph.cli;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.airgraph.testing.OrientServer;
import org.airgraph.testing.PostgresServer;

/** The databases that a page's examples take for given. Each is named in the shell's variables. */
final class Givens {
  private static final String SHOP =
      """
      CREATE TABLE customer (customer_id int PRIMARY KEY, country text);
      CREATE TABLE product (product_id int PRIMARY KEY, category text, price numeric(8, 2));
      CREATE TABLE orders (order_id int PRIMARY KEY, customer_id int REFERENCES customer,
        product_id int REFERENCES product, day date, quantity int);
      CREATE TABLE stock (id int, item text, amount int);
      CREATE TABLE changes (op text, seq int, id int, item text, amount int);
      INSERT INTO customer VALUES (17, 'NO'), (18, 'SE');
      INSERT INTO product VALUES (1, 'Tools', 9.50), (2, 'Books', 20.00);
      INSERT INTO orders VALUES (1, 17, 1, '2023-05-01', 2), (2, 17, 2, '2024-02-01', 1),
        (3, 18, 1, '2024-03-01', 4);
      INSERT INTO stock VALUES (1, 'lens', 4);
      INSERT INTO changes VALUES ('insert', 1, 1, 'lens', 4);
      """;

  private Givens() {}

  /** Starts what a page asks for, and returns what stops it. */
  static AutoCloseable start(String name, Shell shell) throws Exception {
    return switch (name) {
      case "shop" -> shop(shell);
      case "orientdb" -> orientDb(shell);
      default -> throw new IllegalArgumentException("Nothing is given under the name " + name);
    };
  }

  private static AutoCloseable shop(Shell shell) throws Exception {
    try (Connection file =
            DriverManager.getConnection("jdbc:sqlite:" + shell.folder().resolve("shop.sqlite"));
        Statement statement = file.createStatement()) {
      statement.executeUpdate(SHOP);
    }
    PostgresServer server = PostgresServer.start();
    server.execute(SHOP);
    shell.variables().put("SHOP", server.url().replaceFirst("&password=.*", ""));
    shell.variables().put("AIRGRAPH_JDBC_PASSWORD", server.password());
    return server;
  }

  private static AutoCloseable orientDb(Shell shell) throws Exception {
    OrientServer server = new OrientServer(shell.folder().resolveSibling("orientdb"));
    shell.variables().putAll(server.environment());
    shell.variables().put("SERVER", server.url().replaceFirst("^remote:", ""));
    shell.variables().put("XDG_CACHE_HOME", shell.folder().resolveSibling("cache").toString());
    return server;
  }
}
