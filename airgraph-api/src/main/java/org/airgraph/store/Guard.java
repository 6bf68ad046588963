package org.airgraph.store;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.airgraph.index.DamagedIndexException;
import org.airgraph.index.Manifest;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Progress;

/** Refuses a write that would destroy something the user may not know is there. */
record Guard(Folder folder, Progress progress) {
  /** Allows a full load over nothing, or over unchanged data from the same sources. */
  void checkLoad(List<String> sources) throws IOException {
    if (folder.isBlank()) {
      return;
    }
    Manifest manifest;
    try {
      manifest = Manifest.read(folder.manifest());
    } catch (DamagedIndexException damaged) {
      throw new BadInputException(
          damaged.damage() + " Run 'airgraph repair', or add --replace to overwrite it.", damaged);
    }
    List<String> before = Metadata.sources(manifest);
    if (!Set.copyOf(before).equals(Set.copyOf(sources))) {
      throw new BadInputException(
          "%s was loaded from other sources (%s). Add --replace to overwrite it, or give another --db."
              .formatted(folder.name(), String.join(", ", before)));
    }
    checkUnedited(
        manifest,
        "Run 'airgraph repair --from graph' to keep it, or load with --replace to overwrite it.");
    if (manifest.metadata().containsKey(Database.MERGES)) {
      throw new BadInputException(
          "Loading the sources again would drop the changes merged into %s. Add --replace if that is meant."
              .formatted(folder.name()));
    }
  }

  /**
   * Allows a merge where the graph, if there is to be one, equals the index.
   *
   * @return whether it does so in files other than those of its fingerprint
   */
  boolean checkMerge(Manifest manifest) throws IOException {
    if (manifest.graph().isPresent() && !folder.holds(manifest.graph().get())) {
      throw folder.noGraph();
    }
    return checkUnedited(manifest, Repair.CHOICE);
  }

  /** The stores are compared only if the graph's files have changed, and then it is true. */
  private boolean checkUnedited(Manifest manifest, String remedy) throws IOException {
    if (manifest.graph().filter(folder::hasChanged).isEmpty()) {
      return false;
    }
    Verification found = new Verifier(folder, progress).verify();
    if (!found.isSound()) {
      throw new BadInputException(
          "The graph of %s has changed since airgraph wrote it. %s %s"
              .formatted(
                  folder.name(),
                  found.findings().get(0),
                  found.differences().isEmpty() ? found.remedy() : remedy));
    }
    return true;
  }
}
