package org.airgraph.loader.jdbc;

import static org.airgraph.loader.link.Models.cells;
import static org.airgraph.loader.link.Models.links;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadResult;
import org.airgraph.loader.Loader;
import org.airgraph.loader.link.Models;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Dataset;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest {
  @TempDir Path folder;

  @Test
  void chinookHasItsDeclaredLinksAndTheValuesOfItsCsvFiles() throws IOException {
    Path chinook = TestFiles.shared("data/chinook");
    Dataset data =
        Loader.load(LoadOptions.of(chinook.resolve("sqlite/Chinook_Sqlite.sqlite"))).dataset();
    assertThat(links(data)).containsExactlyInAnyOrderElementsOf(Models.trueLinks("chinook"));

    Dataset csv = Loader.load(LoadOptions.of(chinook.resolve("Invoice.csv"))).dataset();
    for (String column : List.of("InvoiceDate", "BillingState", "BillingPostalCode", "Total")) {
      assertThat(cells(data, "Invoice." + column)).isEqualTo(cells(csv, column));
    }
  }

  @Test
  void readsOddNamesLooseKeysAndMixedCells() throws SQLException, IOException {
    Path file = folder.resolve("plain.db");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TABLE "a ""b"" c" (p, q, PRIMARY KEY (q, p));
          CREATE TABLE "select" (x, y, u, v, any,
            FOREIGN KEY (x, y) REFERENCES "A ""B"" C",
            FOREIGN KEY (u, v) REFERENCES "a ""b"" c" (Q, P),
            FOREIGN KEY (any) REFERENCES gone (id));
          CREATE VIEW recent AS SELECT 1;
          INSERT INTO "a ""b"" c" VALUES (1, 2);
          INSERT INTO "select" VALUES (2, 1, 2, 1, 0.1 + 0.2), (2, 1, 2, 1, 9007199254740993),
            (2, 1, 2, 1, x'00ff'), (2, 1, 2, 1, NULL);
          """);
    }
    LoadResult result =
        Loader.load(LoadOptions.of(Files.move(file, folder.resolve("why? 100%.db"))));

    assertThat(links(result.dataset()))
        .containsExactly("select.x+y=a \"b\" c.q+p", "select.u+v=a \"b\" c.q+p");
    assertThat(cells(result.dataset(), "any"))
        .containsExactly("0.30000000000000004", "9007199254740993", "0x00ff", "-");
    assertThat(result.report().toString()).contains("Views are skipped", "recent");
  }

  @Test
  void neverCreatesAFileAndExplainsOneThatIsNoDatabase() throws IOException {
    Path absent = folder.resolve("absent.db");
    assertThatThrownBy(() -> Loader.load(LoadOptions.of(List.of("jdbc:sqlite:" + absent))))
        .isInstanceOf(BadInputException.class);
    assertThat(absent).doesNotExist();

    Path text = Files.writeString(folder.resolve("text.sqlite"), "a,b\n".repeat(100));
    assertThatThrownBy(() -> Loader.load(LoadOptions.of(text)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("text.sqlite", "not a database");
  }
}
