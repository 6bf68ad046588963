package org.airgraph.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.airgraph.model.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A database of format 1 must stay readable. The archive is a zipped database folder: customers 1
 * (Oslo, 0.333333333) and 2 (Łódź); orders 0 to 1099 of customer {@code 1 + i % 2} and total {@code
 * i % 4 + 0.25}; then one merge that deleted order 0, set order 1 to 9.5 and added order 5000.
 */
class FixtureTest {
  @TempDir Path folder;

  @Test
  void bothStoresOfFormatOneAreRead() throws IOException {
    try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("/format-1.zip"))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        if (entry.isDirectory()) {
          Files.createDirectories(folder.resolve(entry.getName()));
        } else {
          Files.copy(zip, folder.resolve(entry.getName()));
        }
      }
    }
    Dataset index = Database.at(folder).openIndex();

    assertThat(Contents.rows(index, "customers").values())
        .containsExactly("1,Oslo,0.333333333", "2,Łódź,");
    assertThat(Contents.rows(index, "orders"))
        .hasSize(1100)
        .doesNotContainKey("#69:0")
        .containsEntry("#69:1", "1,2,9.5")
        .containsEntry("#69:1099", "1099,2,3.25")
        .containsEntry("#69:1100", "5000,,1");
    assertThat(Contents.of(index)).contains("share=0.333333333 0.333333333", "total=3.25 3.25");
    Contents.assertSound(folder);
  }
}
