package org.airgraph.store;

import static org.airgraph.store.Contents.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.airgraph.model.Dataset;
import org.airgraph.model.Progress;
import org.airgraph.testing.RandomDatasets;
import org.airgraph.testing.SimpleDataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A partial reload gives a whole new dataset, of which the unchanged part keeps its ids. */
class UpdateTest {
  @TempDir Path folder;

  private static SimpleDataset.Builder customers() {
    return SimpleDataset.builder().table("customers", "customer,city", "3,", "2,Łódź", "1,Oslo");
  }

  @Test
  void recordsAreKnownByKeyAndTablesByName() throws IOException {
    Database database = Contents.load(folder, SHOP, true);
    Dataset changed =
        customers()
            .table("orders", "order,customer,total", "13,2,1", "12,9,8", "10,1,7.95")
            .build();
    database.update(changed, Map.of("orders", List.of("order")), Map.of("n", "1"), Progress.NONE);

    assertThat(Contents.rows(database.openIndex(), "orders"))
        .isEqualTo(Map.of("#69:0", "10,1,7.95", "#69:2", "12,9,8", "#69:3", "13,2,1"));
    assertThat(database.graphFolder()).hasFileName("graph-1");
    assertThat(database.metadata()).isEqualTo(Map.of("n", "1"));

    database.update(customers().build(), Map.of(), Map.of(), Progress.NONE);
    Dataset added = customers().table("visits", "customer,day", "2,Monday").build();
    database.update(added, Map.of(), Map.of(), Progress.NONE);

    assertThat(Contents.rows(database.openIndex(), "customers"))
        .isEqualTo(Contents.rows(SHOP, "customers"));
    assertThat(Contents.rows(database.openIndex(), "visits"))
        .isEqualTo(Map.of("#74:0", "2,Monday"));
    assertThat(database.sources()).containsExactly("/a");
    Contents.assertSound(folder);
  }

  @Test
  void anyDatasetCanFollowAnyOther() {
    Database database = Contents.load(folder, SHOP, false);
    for (int step = 0; step < 30; step++) {
      Dataset next = RandomDatasets.of(step / 2, 10 + step % 2 * 20);
      database.update(next, Map.of(), Map.of(), Progress.NONE);
      long generation = database.generation();
      database.update(next, Map.of(), Map.of(), Progress.NONE);

      assertThat(Contents.of(database.openIndex())).as("step " + step).isEqualTo(Contents.of(next));
      assertThat(database.generation()).isEqualTo(generation);
    }
  }
}
