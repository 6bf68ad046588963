package org.airgraph.loader.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.Loaded;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.model.BadInputException;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QvdReaderTest {
  private final Path samples = TestFiles.shared("data/qvd");

  @TempDir Path folder;

  @Test
  void everyFileFromQlikHasItsExpectedShape() throws IOException {
    List<String> lines = Files.readAllLines(samples.resolve("expected.tsv"));
    assertThat(lines).hasSize(22);
    ObjectMapper json = new ObjectMapper();
    for (String line : lines.subList(1, lines.size())) {
      String[] expected = line.split("\t", -1);
      EncodedTable table = Loaded.of(samples.resolve(expected[0])).table();
      List<EncodedColumn> columns = table.columns();
      assertThat(table.rowCount()).hasToString(expected[1]);
      assertThat(table.columnNames()).containsExactly(json.readValue(expected[3], String[].class));
      assertThat(columns.stream().map(c -> "" + c.dictionary().size()).collect(joining(",")))
          .isEqualTo(expected[4]);
      assertThat(columns.stream().map(c -> "" + c.nullCount()).collect(joining(",")))
          .isEqualTo(expected[5]);
      JsonNode first = json.readTree(expected[6]);
      for (int index = 0; index < first.size(); index++) {
        JsonNode cell = first.get(index);
        if (cell.isNumber()) {
          assertThat(Loaded.numbers(columns.get(index)).get(0)).isEqualTo(cell.doubleValue());
        } else {
          assertThat(Loaded.text(columns.get(index), 0)).isEqualTo(cell.textValue());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"aapl", "lego-colors", "lego-inventories", "lego-themes"})
  void aFileEqualsItsCsvTwin(String name) {
    EncodedTable twin =
        TableFiles.read(samples.resolve(name + ".csv"), ReadOptions.exact(), new LoadReport())
            .get(0);
    assertThat(Loaded.of(samples.resolve(name + ".qvd")).lines()).isEqualTo(Loaded.lines(twin));
  }

  @ParameterizedTest
  @CsvSource({
    "NoOfRecords, 2000000000",
    "NoOfSymbols, 2000000000",
    "NoOfSymbols, 3",
    "Length, 2000000000",
    "Length, 30",
    "Offset, -1",
    "BitWidth, 64",
    "BitOffset, 999",
    "RecordByteSize, 2000000000",
    "RecordByteSize, 0",
    "Compression, zip"
  })
  void aFalseHeaderIsRefused(String element, String value) throws IOException {
    String sound = Files.readString(samples.resolve("months.qvd"), ISO_8859_1);
    String forged = sound.replaceFirst("<" + element + ">[^<]*", "<" + element + ">" + value);
    assertRefused(forged.getBytes(ISO_8859_1));
  }

  @Test
  void aFileCutShortIsRefused() throws IOException {
    byte[] sound = Files.readAllBytes(samples.resolve("months.qvd"));
    for (int length = sound.length - 1; length > 0; length -= 97) {
      assertRefused(Arrays.copyOf(sound, length));
    }
  }

  private void assertRefused(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("bad.qvd"), content);
    assertThatThrownBy(() -> Loaded.of(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("bad.qvd");
  }
}
