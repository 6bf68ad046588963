package org.airgraph.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.airgraph.index.Changes;
import org.airgraph.index.DamagedIndexException;
import org.airgraph.index.Manifest;
import org.airgraph.index.StoredIndex;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.merge.Alignment;
import org.airgraph.loader.merge.Merge;
import org.airgraph.loader.merge.MergePlan;
import org.airgraph.loader.merge.MergeReport;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Dataset;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Progress;
import org.airgraph.orient.GraphStore;
import org.jspecify.annotations.Nullable;

/**
 * A database folder. Each call looks at the latest commit, and nothing stays open between calls.
 * Any number of threads and processes may read while one writes. A call that writes has changed
 * index and graph together, durably, when it returns; after a crash both are old or both are new.
 */
public final class Database {
  /** The {@link #metadata} entry that counts the merges since the last full load, if any. */
  public static final String MERGES = "merges";

  private final Folder folder;

  /** The index opened last, whose mapped and checked segments the next one takes over. */
  private volatile @Nullable StoredIndex latest;

  /**
   * How to keep a dataset.
   *
   * @param sources absolute paths, or URLs without a password
   * @param metadata whatever the caller wants back from {@link Database#metadata}
   * @param replace whether to overwrite other sources' data, merges, or another tool's edits
   */
  public record Load(
      List<String> sources, Map<String, String> metadata, boolean withGraph, boolean replace) {}

  /**
   * The next state of the data.
   *
   * @param keys by table name, the columns that identify a record whose other cells may change
   * @param metadata whatever the caller wants back from {@link Database#metadata}
   */
  public record Update(
      Dataset dataset, Map<String, List<String>> keys, Map<String, String> metadata) {}

  private Database(Folder folder) {
    this.folder = folder;
  }

  /**
   * The database in a folder, which need not exist before the first load, or on the server that a
   * path of the form {@code remote:HOST/NAME} names.
   */
  public static Database at(Path folder) {
    return at(folder, System.getenv());
  }

  /**
   * Like {@link #at(Path)}, with the variables that give a server's account and the cache's place.
   */
  public static Database at(Path folder, Map<String, String> environment) {
    return new Database(
        Server.isAddress(folder)
            ? Server.cache(folder.toString(), environment)
            : new Folder(folder));
  }

  public static boolean isDatabase(Path path) {
    return Server.isAddress(path) || new Folder(path).isDatabase();
  }

  /** The index as it is now; later commits do not show in it. It never starts OrientDB. */
  public StoredIndex openIndex() {
    try {
      return open(manifest());
    } catch (IOException failure) {
      throw failed("read", failure);
    }
  }

  private StoredIndex open(Manifest wanted) throws IOException {
    for (Manifest manifest = wanted; ; ) {
      try {
        StoredIndex previous = latest;
        StoredIndex index =
            previous == null
                ? StoredIndex.open(folder.index(), manifest)
                : previous.reopen(manifest);
        latest = index;
        return index;
      } catch (DamagedIndexException damaged) {
        // A writer may have committed, and removed a segment, since the manifest was read.
        Manifest newer = Manifest.read(folder.manifest());
        if (newer.segments().equals(manifest.segments())) {
          throw damaged;
        }
        manifest = newer;
      }
    }
  }

  /** The engine that answers from the graph, until the next commit. It never opens the index. */
  public Hypergraph openGraph() {
    return graph().open();
  }

  /** The graph, for queries in OrientDB's own language. */
  public GraphStore graph() {
    Server server = folder.server();
    return server != null ? server.graph() : GraphStore.embedded(graphFolder());
  }

  /** The folder that OrientDB's own tools open. Each full load makes a new one. */
  public Path graphFolder() {
    if (manifest().graph().filter(folder::isSpoiled).isPresent()) {
      try (Commits commits = begin("repair", Progress.NONE)) {
        commits.restoreGraph();
      } catch (IOException failure) {
        throw failed("write", failure);
      }
    }
    Optional<Manifest.Graph> graph = manifest().graph().filter(folder::holds);
    return folder.graphFolder(graph.orElseThrow(folder::noGraph).location());
  }

  /** Whether the database was committed with a graph. */
  public boolean hasGraph() {
    return manifest().graph().isPresent();
  }

  /** A number that every commit raises. */
  public long generation() {
    return manifest().generation();
  }

  /** The sources of the last load, in their order. */
  public List<String> sources() {
    return Metadata.sources(manifest());
  }

  /** The {@link #MERGES} entry of some {@link #metadata}; 0 if there is none. */
  public static int mergeCount(Map<String, String> metadata) {
    return Metadata.count(metadata, MERGES);
  }

  /** What the last load or update gave to be kept. */
  public Map<String, String> metadata() {
    return Metadata.callers(manifest());
  }

  /** A warning for readers if the graph's files suggest an edit. It never starts OrientDB. */
  public Optional<String> editWarning() {
    if (folder.server() != null) {
      // A server would have to scan the whole graph.
      return Optional.empty();
    }
    Optional<Manifest.Graph> graph = manifest().graph();
    boolean changed = !WriterLock.isSigned(folder) && graph.filter(folder::hasChanged).isPresent();
    // A merge that began meanwhile changes the files too.
    return changed && !WriterLock.isSigned(folder) && graph.equals(manifest().graph())
        ? Optional.of(
            "The graph's files in %s have changed since airgraph wrote them. Run 'airgraph verify'."
                .formatted(folder.path()))
        : Optional.empty();
  }

  /** Takes the writer's lock, over the latest commit. */
  private Commits begin(String work, Progress progress) throws IOException {
    catchUp(progress);
    return Commits.begin(folder, work, progress);
  }

  /** Rebuilds the cache of a server's graph if that has moved on. */
  private void catchUp(Progress progress) throws IOException {
    Server server = folder.server();
    if (server != null && server.isAhead(folder)) {
      folder.create();
      try (Commits commits = Commits.begin(folder, "cache refresh", progress)) {
        commits.catchUp();
      }
    }
  }

  private Manifest manifest() {
    try {
      catchUp(Progress.NONE);
    } catch (IOException failure) {
      throw failed("write", failure);
    }
    folder.requireDatabase();
    Commits.recoverIfAbandoned(folder);
    try {
      if (folder.isBlank()) {
        throw new BadInputException(
            "%s holds no data: %s is missing, as it is until a first load has finished."
                .formatted(folder.path(), folder.manifest().getFileName()));
      }
      return Manifest.read(folder.manifest());
    } catch (IOException failure) {
      throw failed("read", failure);
    }
  }

  /** Makes the checks of {@link #load} now, so that a refusal comes before the sources are read. */
  public void checkLoad(List<String> sources, boolean replace) {
    try {
      folder.requireOursOrEmpty();
      if (!replace) {
        catchUp(Progress.NONE);
      }
      if (folder.isDatabase()) {
        try (Commits unused = Commits.begin(folder, "load", Progress.NONE)) {
          if (!replace) {
            new Guard(folder, Progress.NONE).checkLoad(sources);
          }
        }
      }
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  /** Replaces all data, and numbers it afresh. If it fails, the data from before is still whole. */
  public void load(Dataset dataset, Load load, Progress progress) {
    if (folder.server() != null && !load.withGraph) {
      throw new BadInputException("A server holds nothing but the graph. Leave out --no-graph.");
    }
    try {
      if (!load.replace) {
        catchUp(progress);
      }
      folder.create();
      try (Commits commits = Commits.begin(folder, "load", progress)) {
        if (!load.replace) {
          new Guard(folder, progress).checkLoad(load.sources);
        }
        commits.replace(dataset, Metadata.of(load.metadata, load.sources), load.withGraph);
      }
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  /**
   * Applies a file of changes, in which the load's null markers hold. If they change nothing,
   * nothing is written.
   */
  public MergeReport merge(Merge merge, Progress progress) {
    try (Commits commits = begin("merge", progress)) {
      StoredIndex before = openForMerge(commits, progress);
      LoadOptions loaded = LoadOptions.fromMap(Metadata.callers(before.manifest()));
      MergePlan plan = MergePlan.of(before, merge.withFurtherNulls(loaded.nullMarkers()));
      if (!plan.changes().tables().isEmpty()) {
        commits.merge(before, plan.changes(), Metadata.afterMerge(before.manifest().metadata()));
      }
      return plan.report();
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  /** Applies an {@link Update} that does not depend on the stored data. */
  public void update(
      Dataset dataset,
      Map<String, List<String>> keys,
      Map<String, String> metadata,
      Progress progress) {
    update(before -> new Update(dataset, keys, metadata), progress);
  }

  /**
   * Makes the data equal to a dataset made from it, while no other writer can change it. All that
   * is unchanged keeps its id, and only the difference is written unless the model has changed.
   */
  public void update(Function<StoredIndex, Update> work, Progress progress) {
    try (Commits commits = begin("reload", progress)) {
      StoredIndex before = openForMerge(commits, progress);
      Update update = work.apply(before);
      Manifest manifest = before.manifest();
      Map<String, String> metadata = Metadata.of(update.metadata, Metadata.sources(manifest));
      int freeType = Metadata.freeType(manifest);
      Optional<Changes> known = Changes.between(before, update.dataset);
      if (known.isPresent()) {
        commits.merge(before, known.get(), Metadata.withFreeType(metadata, freeType));
        return;
      }
      Alignment after = new Alignment(before, update.dataset, update.keys, freeType);
      Map<String, String> kept = Metadata.withFreeType(metadata, after.freeType());
      Optional<Changes> changes = after.changes();
      if (changes.isPresent()) {
        commits.merge(before, changes.get(), kept);
      } else {
        commits.replace(after, kept, manifest.graph().isPresent());
      }
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  private StoredIndex openForMerge(Commits commits, Progress progress) throws IOException {
    commits.restoreGraph();
    Manifest manifest = manifest();
    if (new Guard(folder, progress).checkMerge(manifest)) {
      commits.renewFingerprint();
      manifest = manifest();
    }
    return open(manifest);
  }

  /** Reads both stores in full and compares them. No commit can happen meanwhile. */
  public Verification verify(Progress progress) {
    boolean readOnly = folder.isDatabase() && !Files.isWritable(folder.path());
    try (Commits commits = readOnly ? null : begin("verify", progress)) {
      if (commits != null) {
        commits.restoreGraph();
      }
      Verification found = new Verifier(folder, progress).verify();
      if (commits != null && found.isSound()) {
        commits.renewFingerprint();
      }
      return found;
    } catch (IOException failure) {
      throw failed("read", failure);
    }
  }

  /**
   * Rebuilds the store that is missing or damaged from the other one.
   *
   * @param trusted the store to rebuild from, which must be given if both are readable but differ
   * @return a sentence on what was done
   */
  public String repair(@Nullable Side trusted, Progress progress) {
    try (Commits commits = begin("repair", progress)) {
      return new Repair(folder, commits, progress).run(trusted);
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  private AirGraphException failed(String verb, IOException failure) {
    String cause =
        failure instanceof AccessDeniedException
            ? "no permission for " + failure.getMessage()
            : failure.getMessage();
    return new AirGraphException("Cannot %s %s: %s".formatted(verb, folder.path(), cause), failure);
  }
}
