package org.airgraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole path on real data of some size: 336,776 flights. */
class FlightsTest {
  @Test
  void oneCommandLoadsSelectsAndDraws(@TempDir Path folder) throws IOException {
    Path data = TestFiles.shared("data/nycflights13");
    List<Path> files =
        Stream.of("flights.csv.gz", "airlines.csv", "planes.csv").map(data::resolve).toList();
    Path database = folder.resolve("flights.air");
    Path picture = folder.resolve("hawaiian.svg");
    List<String> hawaiian = List.of("-s", "airlines.name=Hawaiian Airlines Inc.");

    Run.of("export", files, "--db", database, hawaiian, "-o", picture).text();

    assertThat(picture).content(UTF_8).contains("<svg", "Hawaiian");
    List<String> tails = tailNumbersOf("HA", files.get(0));
    for (String engine : List.of("index", "graph")) {
      JsonNode tables =
          Run.of("select", database, hawaiian, "--engine", engine, "--format=json")
              .json()
              .get("tables");
      assertThat(tables.at("/flights/total").asInt()).isEqualTo(336_776);
      assertThat(tables.at("/flights/possible").asInt()).isEqualTo(tails.size());
      assertThat(tables.at("/planes/possible").asLong())
          .isEqualTo(
              Files.readAllLines(files.get(2)).stream()
                  .filter(plane -> tails.contains(plane.substring(0, plane.indexOf(','))))
                  .count());
    }
  }

  /** One per flight, read without the loader. */
  private static List<String> tailNumbersOf(String carrier, Path flights) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(new GZIPInputStream(Files.newInputStream(flights)), UTF_8))) {
      List<String> header = List.of(lines.readLine().split(",", -1));
      int carrierAt = header.indexOf("carrier");
      return lines
          .lines()
          .map(line -> line.split(",", -1))
          .filter(cells -> cells[carrierAt].equals(carrier))
          .map(cells -> cells[header.indexOf("tailnum")])
          .toList();
    }
  }
}
