package org.airgraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selections on Chinook's CSV files, against SQL on its SQLite file. */
class ChinookTest {
  private static final List<String> TABLES =
      List.of(
          "Artist",
          "Album",
          "Track",
          "Genre",
          "MediaType",
          "Playlist",
          "InvoiceLine",
          "Invoice",
          "Customer",
          "Employee");

  /** What the linked tables stand for. */
  private static final String OUTER_JOIN =
      """
      Artist FULL JOIN Album ON Album.ArtistId = Artist.ArtistId
      FULL JOIN Track ON Track.AlbumId = Album.AlbumId
      FULL JOIN Genre ON Genre.GenreId = Track.GenreId
      FULL JOIN MediaType ON MediaType.MediaTypeId = Track.MediaTypeId
      FULL JOIN PlaylistTrack ON PlaylistTrack.TrackId = Track.TrackId
      FULL JOIN Playlist ON Playlist.PlaylistId = PlaylistTrack.PlaylistId
      FULL JOIN InvoiceLine ON InvoiceLine.TrackId = Track.TrackId
      FULL JOIN Invoice ON Invoice.InvoiceId = InvoiceLine.InvoiceId
      FULL JOIN Customer ON Customer.CustomerId = Invoice.CustomerId
      FULL JOIN Employee ON Employee.EmployeeId = Customer.SupportRepId
      """;

  @TempDir static Path folder;
  private static Path database;
  private static Connection sqlite;

  @BeforeAll
  static void load() throws IOException, SQLException {
    Path data = TestFiles.shared("data/chinook");
    database = folder.resolve("chinook.air");
    List<Path> files =
        Stream.concat(TABLES.stream(), Stream.of("PlaylistTrack"))
            .map(table -> data.resolve(table + ".csv"))
            .toList();
    Run.of("load", files, "--link=Customer.SupportRepId=Employee.EmployeeId", "--db", database)
        .text();
    Path copy = Files.copy(data.resolve("sqlite/Chinook_Sqlite.sqlite"), folder.resolve("copy.db"));
    sqlite = DriverManager.getConnection("jdbc:sqlite:" + copy);
  }

  @AfterAll
  static void close() throws SQLException {
    if (sqlite != null) {
      sqlite.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          -s;Artist.Name=Iron Maiden | Artist.Name = 'Iron Maiden'
          -s;Genre.Name=Jazz;-s;Genre.Name=Blues;-s;Customer.Country=Brazil \
            | Genre.Name IN ('Jazz', 'Blues') AND Customer.Country = 'Brazil'
          -s;Total>=15;-s;Total<20;-s;MediaType.Name!=MPEG audio file \
            | Total >= 15 AND Total < 20 AND MediaType.Name <> 'MPEG audio file'
          -s;Playlist.Name=Grunge;-s;Employee.LastName=Park \
            | Playlist.Name = 'Grunge' AND Employee.LastName = 'Park'
          -s;Playlist.Name=Movies | Playlist.Name = 'Movies'
          --missing;Track.Composer;-s;Milliseconds>1000000 \
            | Composer IS NULL AND Milliseconds > 1000000
          --search;Album.Title=*live* | Album.Title LIKE '%live%'
          """)
  void everyTableKeepsTheRowsThatSqlFinds(String options, String condition) throws SQLException {
    List<String> keys = TABLES.stream().map(table -> table + "." + table + "Id").toList();
    List<List<String>> joined = sql(String.join(", ", keys), condition);
    assertThat(joined).isNotEmpty();
    List<String> selection = List.of(options.split(";", -1));
    List<String> rows = TABLES.stream().map(table -> "--rows=" + table).toList();
    for (String engine : List.of("index", "graph")) {
      JsonNode tables =
          Run.of("select", database, selection, rows, "--format=json", "--engine", engine)
              .json()
              .get("tables");
      for (String table : TABLES) {
        List<String> expected =
            joined.stream()
                .map(row -> row.get(TABLES.indexOf(table)))
                .filter(key -> !key.equals("null"))
                .distinct()
                .sorted()
                .toList();
        assertThat(cells(tables.get(table)).stream().map(row -> row.get(0)).sorted().toList())
            .as("%s on the %s", table, engine)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void theDerivedRelationIsTheDistinctRowsOfTheOuterJoin() throws SQLException {
    List<String> fields = List.of("Artist.Name", "Genre.Name", "Customer.Country");
    List<String> options = fields.stream().map(field -> "--fields=" + field).toList();
    JsonNode result =
        Run.of("select", database, "-s", "Artist.Name<C", options, "--format=json").json();
    assertThat(cells(result.get("relation")))
        .containsExactlyInAnyOrderElementsOf(
            sql(String.join(", ", fields), "upper(Artist.Name) < 'C'"));
  }

  private static List<List<String>> cells(JsonNode sheet) {
    return sheet
        .get("rows")
        .valueStream()
        .map(row -> row.valueStream().map(JsonNode::asText).toList())
        .toList();
  }

  private static List<List<String>> sql(String columns, String condition) throws SQLException {
    String query = "SELECT DISTINCT " + columns + " FROM " + OUTER_JOIN + " WHERE " + condition;
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = sqlite.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(String.valueOf(result.getString(column)));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
