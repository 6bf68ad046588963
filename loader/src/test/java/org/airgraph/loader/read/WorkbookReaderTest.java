package org.airgraph.loader.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.Loaded;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.model.BadInputException;
import org.airgraph.testing.TestFiles;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookReaderTest {
  @TempDir Path folder;

  private Path write(Consumer<Worksheet> content) throws IOException {
    Path file = folder.resolve("book.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        Workbook book = new Workbook(out, "test", "1.0")) {
      content.accept(book.newWorksheet("Sheet1"));
      book.newWorksheet("Empty");
    }
    return file;
  }

  @Test
  void aWorkbookEqualsItsCsvExports() {
    Path spc = TestFiles.shared("data/spc");
    Loaded book = Loaded.of(spc.resolve("SuppliersPartsCatalogue.xlsx"));
    assertThat(book.names()).containsExactly("Catalogue", "Supplier", "Part");
    for (EncodedTable sheet : book.tables()) {
      EncodedTable csv = Loaded.of(spc.resolve(sheet.name() + ".csv")).table();
      assertThat(Loaded.lines(sheet)).isEqualTo(Loaded.lines(csv));
      for (EncodedColumn column : sheet.columns()) {
        assertThat(Loaded.numbers(column)).isEqualTo(Loaded.numbers(csv.column(column.name())));
      }
    }
  }

  @Test
  void escapedCharactersAreRestored() throws IOException {
    Path file =
        write(
            sheet -> {
              sheet.value(0, 0, "note");
              sheet.value(1, 0, "one_x000D_\ntwo");
            });
    assertThat(Loaded.of(file).lines()).containsExactly("note", "one\r\ntwo");
  }

  @Test
  void cellsReadAsTheyAreShownBelowATitle() throws IOException {
    Path file =
        write(
            sheet -> {
              sheet.value(0, 1, "Visits");
              String[] names = {"day", "at", "time", "zip", "sum", "", "ok"};
              for (int column = 0; column < names.length; column++) {
                sheet.value(2, 1 + column, names[column]);
              }
              sheet.value(3, 1, LocalDate.of(2024, 1, 31));
              sheet.style(3, 1).format("d/m/yy").set();
              sheet.value(3, 2, LocalDateTime.of(2024, 1, 31, 10, 20, 30));
              sheet.style(3, 2).format("yyyy-mm-dd h:mm").set();
              sheet.value(3, 3, 0.75);
              sheet.style(3, 3).format("h:mm AM/PM").set();
              sheet.value(3, 4, 1581);
              sheet.style(3, 4).format("00000").set();
              sheet.value(3, 5, 1.1 + 0.134);
              sheet.style(3, 5).format("[Red]0.0 \"days\"").set();
              sheet.value(3, 6, "x");
              sheet.value(3, 7, true);
            });
    Loaded loaded = Loaded.of(LoadOptions.of(file).withDecimalMark(','));
    assertThat(loaded.lines("book"))
        .containsExactly(
            "day|at|time|zip|sum|column7|ok",
            "2024-01-31|2024-01-31 10:20:30|18:00:00|01581|1.234|x|TRUE");
    assertThat(Loaded.numbers(loaded.table().column("sum"))).containsExactly(1.234);
  }

  @Test
  void aStrictWorkbookHasItsDatesAsIsoText() throws IOException {
    String strict = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    String relation = "<Relationship Id='%1$s' Type='" + strict + "/%1$s' Target='%2$s'/>";
    Map<String, String> parts =
        Map.of(
            "_rels/.rels",
            "<Relationships>%s</Relationships>"
                .formatted(relation.formatted("officeDocument", "xl/workbook.xml")),
            "xl/_rels/workbook.xml.rels",
            "<Relationships>%s%s</Relationships>"
                .formatted(
                    relation.formatted("worksheet", "/xl/sheet.xml"),
                    relation.formatted("styles", "styles.xml")),
            "xl/workbook.xml",
            "<workbook xmlns:r='%s'><sheets><sheet name='t' r:id='worksheet'/></sheets></workbook>"
                .formatted(strict),
            "xl/styles.xml",
            """
            <styleSheet><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/>
            <xf numFmtId='14'/><xf numFmtId='22'/><xf numFmtId='21'/></cellXfs></styleSheet>""",
            "xl/sheet.xml",
            """
            <worksheet><sheetData><row><c t='str'><v>day</v></c><c t='str'><v>at</v></c>
            <c t='inlineStr'><is><r><t>ti</t></r><r><t>me</t></r><rPh><t>x</t></rPh></is></c></row>
            <row><c t='d' s='1'><v>2024-01-31T00:00:00</v></c>
            <c t='d' s='2'><v>2024-01-31T10:20:29.9999999</v></c>
            <c t='d' s='3'><v>18:00:00.00000000000</v></c></row>
            <row><c t='d'><v>1850-02-01</v></c><c t='d' s='2'><v>2024-02-01T00:00:00.000Z</v></c>
            <c t='d' s='3'><v>1899-12-31T06:30:00</v></c></row>
            <row/><row><c t='str'><v>Source: a diary</v></c></row></sheetData></worksheet>""");
    assertThat(Loaded.of(archive(parts)).lines())
        .containsExactly(
            "day|at|time",
            "2024-01-31|2024-01-31 10:20:30|18:00:00",
            "1850-02-01|2024-02-01 00:00:00|06:30:00");

    for (String id : List.of("lost", "worksheet")) {
      Map<String, String> damaged = new HashMap<>(parts);
      String second = "<sheet name='u' r:id='" + id + "'/></sheets>";
      damaged.compute("xl/workbook.xml", (name, xml) -> xml.replace("</sheets>", second));
      assertThatThrownBy(() -> Loaded.of(archive(damaged))).hasMessageContaining("damaged");
    }
  }

  private Path archive(Map<String, String> parts) throws IOException {
    Path file = folder.resolve("strict.xlsx");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return file;
  }

  @Test
  void aScriptNamesItsSheetAndGetsLetters() throws IOException {
    Path file = write(sheet -> sheet.value(0, 1, "x"));
    ReadOptions options = ReadOptions.exact().withLabels(false).withTable("Sheet1");
    assertThat(Loaded.lines(TableFiles.read(file, options, new LoadReport()).get(0)))
        .containsExactly("A|B", "-|x");
  }

  @Test
  void formulasWithoutResultsArePointedOut() throws IOException {
    Path file =
        write(
            sheet -> {
              sheet.value(0, 0, "a");
              sheet.formula(1, 0, "1+1");
            });
    assertThat(Loaded.of(file).report()).contains("no stored results");
  }

  @Test
  void aZipBombAndAFalseWorkbookAreRefused() throws IOException {
    Path bomb = folder.resolve("bomb.xlsx");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(bomb))) {
      zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
      zip.write(new byte[70 << 20]);
    }
    assertThatThrownBy(() -> Loaded.of(bomb)).hasMessageContaining("expands to more than");
    assertThatThrownBy(() -> Loaded.of(Loaded.write(folder, "text.xlsx", "a,b")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not an XLSX workbook");
  }
}
