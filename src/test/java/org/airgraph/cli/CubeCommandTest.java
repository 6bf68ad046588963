package org.airgraph.cli;

import static org.airgraph.cli.Run.EXAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CubeCommandTest {
  private static Run cube(Object... options) {
    return Run.of("cube", EXAMPLE, List.of(options));
  }

  @Test
  void jsonHasTheDocumentedShape() {
    assertThat(
            cube("-s", "prtID=998", "-m", "Min(catPrice)", "-m", "supName", "--format=json").json())
        .isEqualTo(
            Run.parse(
                """
                {"columns": ["Min(catPrice)", "supName"], "rows": [["38.75", null]]}
                """));
  }

  @Test
  void totalsCoverTheRowsThatTopLeavesOut() {
    Run run =
        cube(
            "-s",
            "prtID=998",
            "-d",
            "supName",
            "-m",
            "0-Min(catPrice)",
            "-m",
            "Count(catPrice)",
            "--top=1",
            "--totals",
            "--format=csv");

    assertThat(run.lines())
        .containsExactly(
            "supName,0-Min(catPrice),Count(catPrice)",
            "Maple Field Supply,-38.75,1",
            "Total,-38.75,4");
  }

  @Test
  void sortsByAColumnsNumberAndNotesOverlap() {
    Run run =
        cube(
            "-d",
            "supCountry",
            "-m",
            "Sum(prtGrams)",
            "--sort=1:desc",
            "--suppress=null",
            "--format=csv");

    assertThat(run.lines().subList(1, run.lines().size()))
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(run.err()).contains("Sum(prtGrams) runs over Part. Groups overlap");
  }

  @Test
  void asNamesAColumnUnlessItIsPartOfAFieldsName(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "known as name,x\na,1\nb,3\n");
    List<String> measures =
        List.of("-m", "Sum(x) AS all x", "-m", "[all x] * 2 as [x (2)]", "-m", "'p as q'");

    assertThat(
            Run.of("cube", file, "-d", "known as name", measures, "--top=1", "--format=csv")
                .lines())
        .containsExactly("known as name,all x,x (2),'p as q'", "b,3,6,p as q");
    assertThat(
            Run.of("cube", file, "-d", "known as name as k", "--sort=k:desc", "--format=csv")
                .lines())
        .containsExactly("k", "b", "a");
  }

  @Test
  void explainsEmptyRows() {
    assertThat(cube("-d", "prtName", "-m", "Avg(catPrice)").err()).contains("--suppress missing");
    assertThat(cube("-d", "supCountry", "-m", "catPrice").err()).contains("Aggregate it");
  }

  @Test
  void refusesMistakes() {
    assertThat(cube("-m", "mean(catPrice)").refusal()).contains("Write Avg.");
    assertThat(cube().refusal()).contains("-m EXPRESSION");
    assertThat(cube("-m", "Sum(catPrise)").refusal()).contains("catPrice", "column 5");
    assertThat(cube("-d", "supName", "--sort", "7").refusal()).contains("'supName'");
  }
}
