package org.airgraph.store;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.airgraph.index.IndexWriter;
import org.airgraph.index.Manifest;
import org.airgraph.index.StoredIndex;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Progress;
import org.airgraph.orient.GraphStamp;
import org.airgraph.orient.GraphStore;
import org.jspecify.annotations.Nullable;

/** Rebuilds one store of a database from the other. */
final class Repair {
  static final String CHOICE =
      "Run 'airgraph repair --from graph' to keep the graph's data, or"
          + " 'airgraph repair --from index' to discard it.";

  private final Folder folder;
  private final Commits commits;
  private final Progress progress;

  Repair(Folder folder, Commits commits, Progress progress) {
    this.folder = folder;
    this.commits = commits;
    this.progress = progress;
  }

  /** Repairs, trusting the given store or else the intact one, and says what was done. */
  String run(@Nullable Side trusted) throws IOException {
    Verification found = new Verifier(folder, progress).verify();
    if (found.isSound() && found.hasGraph()) {
      commits.renewFingerprint();
      return "Index and graph are intact and equal; nothing was rebuilt.";
    }
    boolean indexIntact = found.indexDamage().isEmpty();
    boolean graphUsable = found.hasGraph() && found.graphDamage().isEmpty();
    if (!indexIntact && !graphUsable) {
      throw new AirGraphException(String.join(" ", found.findings()) + " " + found.remedy());
    }
    if (indexIntact && graphUsable && trusted == null) {
      throw new BadInputException(
          "Index and graph are both readable, but differ. %s %s"
              .formatted(found.differences().get(0), CHOICE));
    }
    boolean fromIndex = trusted == null ? indexIntact : trusted == Side.INDEX;
    if (fromIndex ? !indexIntact : !graphUsable) {
      throw new BadInputException(
          "The %s is missing or damaged, so nothing can be rebuilt from it. Leave out --from."
              .formatted(fromIndex ? "index" : "graph"));
    }
    return fromIndex ? rebuildGraph() : rebuildIndex(trusted != null);
  }

  private String rebuildGraph() throws IOException {
    commits.rewriteGraph();
    return "Wrote the graph from the index.";
  }

  private String rebuildIndex(boolean adoptEdits) throws IOException {
    Optional<String> named =
        Manifest.readIfIntact(folder.manifest())
            .flatMap(Manifest::graph)
            .map(Manifest.Graph::location);
    String name = named.isPresent() ? named.get() : folder.newestGraph().orElseThrow();
    GraphStore store = folder.graph(name);
    GraphStamp stamp;
    Manifest rebuilt;
    try (Hypergraph graph = store.read(progress)) {
      stamp = store.stamp();
      // The sources lack an adopted edit, as they lack a merge.
      Map<String, String> metadata =
          adoptEdits ? Metadata.afterMerge(stamp.metadata()) : stamp.metadata();
      rebuilt = IndexWriter.write(graph, folder.index(), stamp.generation(), metadata, progress);
    }
    StoredIndex index = StoredIndex.open(folder.index(), rebuilt);
    if (!adoptEdits) {
      List<String> differences = store.compare(index, 1, progress);
      if (!differences.isEmpty()) {
        throw new BadInputException(
            "The graph has an edit that the index cannot mirror. "
                + differences.get(0)
                + " Run 'airgraph repair --from graph' to keep its records and values only.");
      }
      commits.commitWithEqualGraph(rebuilt, name);
      return "Rebuilt the index from the graph.";
    }
    // Edits can leave an edge without its other end, so the graph is written from what was read.
    long generation = Math.max(stamp.generation() + 1, folder.nextGeneration());
    commits.commitWithNewGraph(rebuilt.withGeneration(generation), index);
    return "Took the graph's records and values into the index, and wrote the graph anew.";
  }
}
