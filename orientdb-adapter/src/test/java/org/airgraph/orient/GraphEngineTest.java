package org.airgraph.orient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.airgraph.engine.IndexEngine;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Column;
import org.airgraph.model.Frequencies;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Step;
import org.airgraph.model.Table;
import org.airgraph.testing.RandomDatasets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphEngineTest {
  @TempDir Path folder;

  @Test
  void agreesWithTheIndexEngineAfterEachRandomMerge() {
    for (int seed = 0; seed < 3; seed++) {
      Random random = new Random(seed);
      EditableDataset data = new EditableDataset(RandomDatasets.of(seed, 80));
      GraphStore store = Graphs.write(folder.resolve("seed" + seed), data);
      for (int generation = 2; generation < 5; generation++) {
        data.editAtRandom(random);
        store.merge(data, data.takeChanged(), new GraphStamp(generation, Map.of()));
        try (Hypergraph graph = store.open()) {
          Graphs.assertSameData(graph, data);
          assertSameAnswers(graph, new IndexEngine(data), random);
          assertThat(Graphs.differences(store, data)).as("seed %d", seed).isEmpty();
        }
      }
    }
  }

  private static void assertSameAnswers(Hypergraph graph, Hypergraph index, Random random) {
    for (Table table : index.schema().tables()) {
      for (int rarity : new int[] {1, 2, 20}) {
        CodeSet records = index.records(table).filter(record -> random.nextInt(rarity) == 0);
        Step some = new Step.Listed(table.type(), records);
        List<Column> pair =
            List.of(table.columns().get(0), table.columns().get(table.columns().size() - 1));
        List<Step> steps = new ArrayList<>(List.of(new Step.Joining(pair, some, pair)));
        for (Column column : table.columns()) {
          Step held = new Step.HeldBy(column, some);
          steps.add(held);
          steps.add(new Step.Missing(column));
          for (Column other : index.schema().columnsOf(column.field())) {
            steps.add(new Step.Holding(other, held));
          }
          Frequencies actual = graph.count(records, List.of(column)).get(0);
          Frequencies expected = index.count(records, List.of(column)).get(0);
          index
              .atoms(column.field())
              .forEach(atom -> assertThat(actual.of(atom)).isEqualTo(expected.of(atom)));
        }
        for (Step step : steps) {
          assertThat(graph.run(step).toArray()).as("%s", step).isEqualTo(index.run(step).toArray());
        }
      }
    }
  }

  @Test
  void mergesIntoTreesOnceAndNeverMixesGenerations() {
    EditableDataset data = EditableDataset.withHubs(3 * OrientRuntime.TREE_THRESHOLD - 1, 3);
    Table table = data.schema().tables().get(0);
    Column hub = table.column("hub");
    GraphStore store = Graphs.write(folder, data);
    Hypergraph old = store.open();
    data.delete(table, 0);
    data.set(hub, 1, 0);
    // The third bag is one link short of becoming a tree.
    data.set(hub, data.insert(table), 2);
    data.set(hub, data.insert(table), 2);
    Map<Table, CodeSet> changed = data.takeChanged();
    GraphStamp second = new GraphStamp(2, Map.of("sequence", "7"));

    store.merge(data, changed, second);
    store.merge(data, changed, second);

    assertThat(store.stamp()).isEqualTo(second);
    assertThat(Graphs.differences(store, data)).isEmpty();
    assertThatThrownBy(() -> old.codes(hub).get(1))
        .hasMessageContaining("has changed since it was opened");
    old.close();
    try (Hypergraph graph = store.open()) {
      IntStream.range(0, 8)
          .parallel()
          .forEach(seed -> assertSameAnswers(graph, new IndexEngine(data), new Random(seed)));
    }
  }
}
