package org.airgraph.store;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.airgraph.index.Changes;
import org.airgraph.index.DurableFiles;
import org.airgraph.index.IndexWriter;
import org.airgraph.index.Manifest;
import org.airgraph.index.StoredIndex;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dataset;
import org.airgraph.model.Progress;
import org.airgraph.model.Table;
import org.airgraph.orient.EditedException;
import org.airgraph.orient.GraphChange;
import org.airgraph.orient.GraphStamp;
import org.airgraph.orient.GraphStore;
import org.airgraph.orient.GraphUnavailableException;

/**
 * The one writer of a database, from taking the lock to cleaning up.
 *
 * <p>Every commit takes the same steps: write new files that nothing refers to; write the next
 * manifest as the journal; switch the graph in one step, by a rename or a merge; put the manifest
 * in place. After a crash the graph shows whether the switch happened, and the journal is finished
 * or dropped to match.
 *
 * <p>A write that fails can leave pages half done. A graph in which a merge failed is therefore
 * given up, and written from the index when it is next needed.
 */
final class Commits implements AutoCloseable {
  /** Past this many changed cells, writing the graph anew is quicker than changing it. */
  private static final long LARGEST_MERGE = 1_000_000;

  private static final String STAGE = "Committing";
  private static final int STEPS = 4;

  private final Folder folder;
  private final WriterLock lock;
  private final Progress progress;

  private Commits(Folder folder, WriterLock lock, Progress progress) {
    this.folder = folder;
    this.lock = lock;
    this.progress = progress;
  }

  /** Takes the lock, and settles what an earlier writer left. */
  static Commits begin(Folder folder, String work, Progress progress) throws IOException {
    folder.requireDatabase();
    WriterLock lock = WriterLock.acquire(folder, work);
    Commits commits = new Commits(folder, lock, progress);
    try {
      commits.settle();
      return commits;
    } catch (IOException | RuntimeException failure) {
      lock.close();
      throw failure;
    }
  }

  /** Brings the cache of a server's graph up to date with what other machines have committed. */
  void catchUp() throws IOException {
    Server server = folder.server();
    if (server != null && server.isAhead(folder)) {
      commit(server.mirror(folder, progress));
    }
  }

  /** For readers: settles what a writer left that was cut short, if there was one. */
  static void recoverIfAbandoned(Folder folder) {
    if (!WriterLock.isSigned(folder) && !Files.exists(folder.journal())) {
      return;
    }
    try {
      Optional<WriterLock> lock = WriterLock.tryAcquire(folder, "recovery");
      if (lock.isPresent()) {
        new Commits(folder, lock.get(), Progress.NONE).close();
      }
    } catch (IOException | AirGraphException readOnlyOrBusy) {
      // The manifest in place is still whole, and the next writer reports the cause.
    }
  }

  /** Commits a whole dataset. */
  void replace(Dataset data, Map<String, String> metadata, boolean withGraph) throws IOException {
    Manifest next =
        IndexWriter.write(data, folder.index(), folder.nextGeneration(), metadata, progress);
    if (withGraph) {
      commitWithNewGraph(next, data);
    } else {
      commit(next);
    }
  }

  /** Commits changes to an index that its graph, if it has one, is known to equal. */
  void merge(StoredIndex before, Changes changes, Map<String, String> metadata) throws IOException {
    if (changes.tables().isEmpty() && metadata.equals(before.manifest().metadata())) {
      return;
    }
    Manifest next = IndexWriter.merge(before, changes, metadata, progress);
    Optional<Manifest.Graph> graph = next.graph();
    if (graph.isEmpty()) {
      commit(next);
      return;
    }
    StoredIndex after = before.reopen(next);
    if (changes.cellCount() > LARGEST_MERGE) {
      commitWithNewGraph(next, after);
      return;
    }
    Map<Table, CodeSet> changed = new HashMap<>();
    changes.tables().forEach(rows -> changed.put(rows.table(), CodeSet.ofSorted(rows.records())));
    GraphChange change = new GraphChange(before, after, changed);
    GraphStore store = folder.graph(graph.get().location());
    String fingerprint = graph.get().fingerprint();
    Server server = folder.server();
    if (server != null) {
      commit(server.commit(next, stamp -> store.merge(change, stamp, fingerprint)));
      return;
    }
    journal(next);
    String renewed;
    try {
      renewed = store.merge(change, stamp(next), fingerprint);
    } catch (GraphUnavailableException untouched) {
      Files.delete(folder.journal());
      throw untouched;
    } catch (EditedException edited) {
      throw edited;
    } catch (AirGraphException failure) {
      spoil(graph.get());
      throw new AirGraphException(
          "Nothing was merged, and the next command that needs the graph will write it anew. "
              + failure.getMessage(),
          failure);
    }
    commit(next.withGraph(new Manifest.Graph(graph.get().location(), renewed)));
  }

  /** Drops the journal and marks the graph in one rename, which works on a full disk. */
  private void spoil(Manifest.Graph graph) throws IOException {
    DurableFiles.move(folder.journal(), folder.spoiledMark(graph.location()));
  }

  /** Writes the graph from the index if a failed merge has spoiled it. */
  void restoreGraph() throws IOException {
    if (readable().flatMap(Manifest::graph).filter(folder::isSpoiled).isPresent()) {
      rewriteGraph();
    }
  }

  /** Commits the index as it is, with a new graph. */
  void rewriteGraph() throws IOException {
    Manifest manifest = Manifest.read(folder.manifest());
    commitWithNewGraph(
        manifest.withGeneration(folder.nextGeneration()),
        StoredIndex.open(folder.index(), manifest));
  }

  /** Commits a manifest whose segments are written, with a graph of the same data. */
  void commitWithNewGraph(Manifest next, Dataset data) throws IOException {
    Server server = folder.server();
    if (server != null) {
      commit(
          server.commit(
              next,
              stamp -> {
                server.graph().write(data, stamp, progress);
                return server.graph().fingerprint();
              }));
      return;
    }
    String name = Folder.graphName(next.generation());
    GraphStore draft = GraphStore.embedded(folder.graphDraft(name));
    draft.write(data, stamp(next), progress);
    Manifest complete = next.withGraph(new Manifest.Graph(name, draft.fingerprint()));
    journal(complete);
    DurableFiles.move(folder.graphDraft(name), folder.graphFolder(name));
    commit(complete);
  }

  /** Commits a manifest with the graph of that name, which is known to equal its index. */
  void commitWithEqualGraph(Manifest manifest, String name) throws IOException {
    commit(manifest.withGraph(new Manifest.Graph(name, folder.graph(name).fingerprint())));
  }

  /**
   * To be called when the stores have been found equal. A crash can leave other files with the same
   * data, and those need not be warned of or compared again.
   */
  void renewFingerprint() throws IOException {
    Manifest manifest = Manifest.read(folder.manifest());
    Optional<Manifest.Graph> changed = manifest.graph().filter(folder::hasChanged);
    if (changed.isPresent()) {
      commitWithEqualGraph(manifest, changed.get().location());
    }
  }

  private static GraphStamp stamp(Manifest manifest) {
    return new GraphStamp(manifest.generation(), manifest.metadata());
  }

  private void journal(Manifest next) throws IOException {
    progress.update(STAGE, 1, STEPS);
    next.write(folder.journal());
    progress.update(STAGE, 2, STEPS);
  }

  /** Puts a manifest in place, once all that it names is on disk. */
  private void commit(Manifest next) throws IOException {
    progress.update(STAGE, 3, STEPS);
    next.write(folder.manifest());
    progress.update(STAGE, STEPS, STEPS);
    Files.deleteIfExists(folder.journal());
  }

  /** Finishes or drops the journal, and removes every file that the manifest does not name. */
  private void settle() throws IOException {
    folder.removeDrafts();
    if (Files.exists(folder.journal())) {
      settleJournal();
    }
    Optional<Manifest> current = readable();
    if (current.isPresent()) {
      IndexWriter.removeSegmentsBut(current.get().segments(), folder.index());
      folder.removeGraphsBut(current.get().graph().map(Manifest.Graph::location));
    } else if (folder.isBlank()) {
      IndexWriter.removeSegmentsBut(Set.of(), folder.index());
    }
  }

  private void settleJournal() throws IOException {
    long committed = readable().map(Manifest::generation).orElse(0L);
    Optional<Manifest> pending =
        Manifest.readIfIntact(folder.journal()).filter(next -> next.generation() > committed);
    boolean reached;
    try {
      reached = pending.filter(this::reached).isPresent();
    } catch (GraphUnavailableException unavailable) {
      throw unavailable;
    } catch (AirGraphException unreadable) {
      spoil(pending.flatMap(Manifest::graph).orElseThrow());
      return;
    }
    if (reached) {
      // A merge's journal has the fingerprint from before. That stays, so that the next writer
      // compares the stores and notices any edit made since the crash.
      DurableFiles.move(folder.journal(), folder.manifest());
    } else {
      Files.delete(folder.journal());
    }
  }

  /** Whether the graph has switched to a manifest's generation. */
  private boolean reached(Manifest pending) {
    Manifest.Graph graph = pending.graph().orElseThrow();
    return folder.holds(graph)
        && (Folder.generationOf(graph.location()) == pending.generation()
            || folder.graph(graph.location()).stamp().generation() == pending.generation());
  }

  private Optional<Manifest> readable() throws IOException {
    return Manifest.readIfIntact(folder.manifest());
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      settle();
      lock.unsign();
    }
  }
}
