package org.airgraph.orient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.airgraph.model.Hypergraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** OrientDB admits one process, and what a killed one had acknowledged is kept. */
class OtherProcessTest {
  @TempDir Path folder;

  private static EditableDataset merged() {
    EditableDataset data = new EditableDataset(Graphs.SUPPLIERS);
    data.editAtRandom(new Random(5));
    return data;
  }

  /** Merges, and keeps the graph open without end. */
  static final class Holder {
    private Holder() {}

    public static void main(String[] arguments) throws IOException {
      Path folder = Path.of(arguments[0]);
      GraphStore store = GraphStore.embedded(folder);
      store.shared.hold(() -> EmbeddedConnection.open(folder));
      EditableDataset data = merged();
      store.merge(data, data.takeChanged(), new GraphStamp(2, Map.of()));
      JavaProcess.reportReadyAndWait();
    }
  }

  @Test
  void anIdleEngineLetsGoAndTheNextHolderIsNamed() throws IOException {
    GraphStore store = Graphs.write(folder, Graphs.SUPPLIERS);

    try (Hypergraph idle = store.open();
        JavaProcess holder = new JavaProcess(Holder.class, folder)) {
      assertThat(idle.schema().tables()).hasSize(2);
      assertThat(store.isInUse()).isTrue();
      assertThatThrownBy(() -> FolderLock.acquire(folder, Duration.ofMillis(100)))
          .hasMessageContaining("is held by airgraph, process " + holder.pid());
    }

    assertThat(store.isInUse()).isFalse();
    assertThat(store.stamp().generation()).isEqualTo(2);
    assertThat(Graphs.differences(store, merged())).isEmpty();
  }
}
