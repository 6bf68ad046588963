package org.airgraph.loader.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartialReloadTest {
  @TempDir Path folder;

  private static ScriptResult again(Script script, ScriptResult earlier) {
    return script.runPartial(earlier.load().dataset(), earlier.variables());
  }

  @Test
  void onlyPrefixedLoadsRunAgain() {
    Script script =
        Scripts.of(
            folder,
            """
            LET run = RangeSum(run, 1);
            Plain: LOAD $(run) AS p AUTOGENERATE 1;
            Skipped: LOAD x; LOAD $(run) AS x AUTOGENERATE 1;
            Added: ADD LOAD $(run) AS a AUTOGENERATE 1;
            ADD ONLY CONCATENATE (Plain) LOAD 9 AS p, IsPartialReload() AS q AUTOGENERATE 1;
            Replaced: REPLACE LOAD $(run) AS r$(run) AUTOGENERATE 1;
            """);
    ScriptResult first = script.run();
    String before = Scripts.show(first.load().dataset());
    assertThat(before).isEqualTo("Plain(p): 1\nSkipped(x): 1\nAdded(a): 1\nReplaced(r1): 1");
    assertThat(Scripts.show(again(script, first).load().dataset()))
        .isEqualTo("Plain(p,q): 1,- | 9,-1\nSkipped(x): 1\nAdded(a): 1 | 2\nReplaced(r2): 2");
    assertThat(Scripts.show(first.load().dataset())).isEqualTo(before);
  }

  @Test
  void replaceLeavesWhatAFullReloadWould() {
    Script script =
        Scripts.of(
            folder,
            """
            FOR i = 1 TO 2
              T: REPLACE LOAD $(i) AS a AUTOGENERATE 1;
            NEXT
            """);
    assertThat(Scripts.show(again(script, script.run()).load().dataset())).isEqualTo("T(a): 1 | 2");
  }

  @Test
  void randomMergesAgreeWithAMapAndMayBeRepeated() throws IOException {
    Script script =
        Scripts.of(
            folder,
            """
            T: LOAD RecNo() AS k, 'x' AS v, 'kept' AS w AUTOGENERATE 10;
            MERGE ONLY (seq, last) ON k CONCATENATE (T) LOAD * FROM changes.csv;
            """);
    ScriptResult result = script.run();
    Map<Integer, String> model = new HashMap<>();
    IntStream.rangeClosed(1, 10).forEach(k -> model.put(k, k + ",x,kept,-"));
    Random random = new Random(7);
    int sequence = 0;
    for (int round = 0; round < 40; round++) {
      List<String> lines = new ArrayList<>();
      for (int change = random.nextInt(8); change >= 0; change--) {
        int key = random.nextInt(15);
        char operation = "iuud".charAt(random.nextInt(4));
        String value = "v" + random.nextInt(5);
        boolean kept = operation == 'u' && model.getOrDefault(key, "").contains("kept");
        model.put(key, key + "," + value + (kept ? ",kept," : ",-,") + ++sequence);
        if (operation == 'd') {
          model.remove(key);
        }
        lines.add(operation + "," + sequence + "," + key + "," + value);
      }
      Collections.shuffle(lines, random);
      lines.add(0, "op,seq,k,v");
      Files.write(folder.resolve("changes.csv"), lines);
      result = again(script, result);
      assertThat(Scripts.rows(result.load().dataset(), "T"))
          .containsExactlyInAnyOrderElementsOf(model.values());
      assertThat(result.variables()).containsEntry("last", "" + sequence);
      assertThat(result.mergeKeys()).isEqualTo(Map.of("T", List.of("k")));
      assertThat(Scripts.show(again(script, result).load().dataset()))
          .isEqualTo(Scripts.show(result.load().dataset()));
    }
  }
}
