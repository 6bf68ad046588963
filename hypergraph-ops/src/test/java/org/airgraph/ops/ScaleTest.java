package org.airgraph.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.engine.IndexEngine;
import org.airgraph.testing.SimpleDataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Jobs that would never end if their cost grew faster than they do. */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScaleTest {
  private static final int TABLES = 200;

  private static void assertOneRecordEach(Selection selection) {
    assertThat(selection.schema().roles())
        .allSatisfy(role -> assertThat(selection.records(role).toArray()).containsExactly(1));
  }

  @Test
  void aLongChainOfTablesCarriesSelections() {
    SimpleDataset.Builder chain = SimpleDataset.builder();
    for (int at = 0; at < TABLES; at++) {
      chain.table("T" + at, "k%d,k%d".formatted(at, at + 1), "a,a", "b,b", "c,c");
    }
    Selection none = Selection.of(new IndexEngine(chain.build()));
    assertOneRecordEach(none.select("k0", "b"));
    assertOneRecordEach(none.select("k0", "a", "b").select("k" + TABLES, "b", "c"));
  }

  @Test
  void aLongChainOfCompositeKeysCarriesSelections() {
    SimpleDataset.Builder chain = SimpleDataset.builder();
    for (int at = 0; at < TABLES; at++) {
      String names = "x%1$d,y%1$d,x%2$d,y%2$d".formatted(at, at + 1);
      chain.table("T" + at, names, "a,a,a,a", "b,b,b,b", "c,c,c,c");
      if (at > 0) {
        chain.compositeKey(
            "T%d:x%2$d+y%2$d".formatted(at - 1, at), "T%1$d:x%1$d+y%1$d".formatted(at));
      }
    }
    Selection none = Selection.of(new IndexEngine(chain.build()));
    // The second plan equals the first, and is compared with it to reuse its results.
    for (int round = 0; round < 2; round++) {
      assertOneRecordEach(none.select("x0", "a", "b").select("x" + TABLES, "b", "c"));
    }
  }

  @Test
  void manyNumbersInAnotherSpellingAreFoundInOnePass() {
    int count = 100_000;
    Stream<String> cells = IntStream.range(0, 2 * count).mapToObj(n -> n + ".50");
    Selection none =
        Selection.of(
            new IndexEngine(
                SimpleDataset.builder()
                    .table("T", Stream.concat(Stream.of("n"), cells).toArray(String[]::new))
                    .build()));
    List<Double> wanted = IntStream.range(0, count).mapToObj(n -> 2 * n + 0.5).toList();
    assertThat(none.select("n", wanted).table("T").count()).isEqualTo(count);
  }
}
