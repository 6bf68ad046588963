package org.airgraph.store;

import java.io.IOException;
import java.util.List;
import org.airgraph.index.DamagedIndexException;
import org.airgraph.index.Manifest;
import org.airgraph.index.StoredIndex;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.Progress;
import org.airgraph.orient.GraphStore;
import org.airgraph.orient.GraphUnavailableException;

/** Checks the two stores of a database, changing nothing. */
record Verifier(Folder folder, Progress progress) {
  private static final int DIFFERENCES_SHOWN = 20;

  Verification verify() throws IOException {
    Manifest manifest;
    try {
      manifest = Manifest.read(folder.manifest());
    } catch (DamagedIndexException damaged) {
      return new Verification(
          List.of(damaged.damage()), List.of(), List.of(), folder.newestGraph().isPresent());
    }
    List<String> indexDamage = StoredIndex.findDamage(folder.index(), manifest);
    if (manifest.graph().isEmpty()) {
      return new Verification(indexDamage, List.of(), List.of(), false);
    }
    Manifest.Graph graph = manifest.graph().get();
    if (!folder.holds(graph)) {
      String missing = folder.graphFolder(graph.location()) + " is missing.";
      return new Verification(indexDamage, List.of(missing), List.of(), true);
    }
    return indexDamage.isEmpty()
        ? verifyGraph(manifest, graph)
        : new Verification(indexDamage, List.of(), List.of(), true);
  }

  /** An edit counts before damage, since a damaged graph is repaired without asking. */
  private Verification verifyGraph(Manifest manifest, Manifest.Graph graph) throws IOException {
    List<String> damage = List.of();
    try {
      damage = folder.graph(graph.location()).findDamage();
      if (damage.isEmpty() || folder.hasChanged(graph)) {
        List<String> differences = compare(manifest, graph);
        if (!differences.isEmpty()) {
          return new Verification(List.of(), List.of(), differences, true);
        }
      }
    } catch (GraphUnavailableException busy) {
      throw busy;
    } catch (AirGraphException unreadable) {
      damage = damage.isEmpty() ? List.of(String.valueOf(unreadable.getMessage())) : damage;
    }
    return new Verification(List.of(), damage, List.of(), true);
  }

  private List<String> compare(Manifest manifest, Manifest.Graph graph) throws IOException {
    GraphStore store = folder.graph(graph.location());
    List<String> differences =
        store.compare(StoredIndex.open(folder.index(), manifest), DIFFERENCES_SHOWN, progress);
    long generation = store.stamp().generation();
    return differences.isEmpty() && generation != manifest.generation()
        ? List.of(
            "The graph is at generation %d and the index at %d."
                .formatted(generation, manifest.generation()))
        : differences;
  }
}
