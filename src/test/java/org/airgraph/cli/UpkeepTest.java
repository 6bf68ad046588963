package org.airgraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that keep a database current and whole: merge, verify and repair. */
class UpkeepTest {
  @TempDir Path folder;
  private Path database;

  @BeforeEach
  void load() {
    database = folder.resolve("suppliers.air");
    Run.of("load", Run.EXAMPLE, "--db", database, "--no-graph").text();
  }

  @Test
  void aMergeShowsInTheNextSelection() throws IOException {
    Path changes =
        Files.writeString(
            folder.resolve("c.csv"), "supID,prtID,catPrice\n201,995,ask\n999,995,1\n");
    Run merge =
        Run.of("merge", database, "Catalogue", changes, "--on", "supID,prtID", "--format", "csv");

    assertThat(merge.lines()).containsExactly("inserted,updated,deleted,unchanged", "1,1,0,0");
    assertThat(merge.err()).contains("'ask' is merged as text");
    assertThat(Run.of("select", database, "-s", "catPrice=ask", "--rows", "Supplier").text())
        .contains("Fjord Instruments");
    assertThat(Run.of("merge", database, "Catalog", changes, "--on", "supID").refusal())
        .contains("Catalogue");
  }

  @Test
  void aMergeThatALinkCouldNotFollowIsRefused() throws IOException {
    Path shop = Files.createDirectory(folder.resolve("shop"));
    Files.writeString(shop.resolve("customers.csv"), "customer_id,name\n11,Ada\n12,Bo\n");
    Files.writeString(shop.resolve("orders.csv"), "order_id,customer_id\n21,11\n22,12\n23,11\n");
    Files.writeString(
        shop.resolve("payments.csv"),
        "payment_id,order_id,customer_id\n31,21,11\n32,22,12\n33,21,11\n34,23,11\n");
    Path loop = folder.resolve("shop.air");
    Run.of("load", shop, "--db", loop, "--no-graph").text();
    Path changes = Files.writeString(folder.resolve("c.csv"), "payment_id,customer_id\n31,12\n");

    assertThat(Run.of("merge", loop, "payments", changes, "--on", "payment_id").refusal())
        .contains("Nothing was merged");
  }

  @Test
  void verifyNamesADamagedFileAndRepairSaysWhatIsLeftToDo() throws IOException {
    assertThat(Run.of("verify", database).text()).startsWith("The index is intact.");
    Path segment = database.resolve("index").toFile().listFiles()[0].toPath();
    Files.write(segment, new byte[1]);

    Run verify = Run.of("verify", database);
    assertThat(verify.exitCode()).isEqualTo(Main.FAILURE);
    assertThat(verify.out()).contains(segment.toString());
    assertThat(Run.of("select", database).err()).contains(segment.toString());
    assertThat(Run.of("repair", database).err()).contains("load the sources again");
    assertThat(Run.of("verify", folder).refusal()).contains("not an airgraph database");
  }
}
