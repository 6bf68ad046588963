package org.airgraph.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.airgraph.index.DamagedIndexException;
import org.airgraph.index.DurableFiles;
import org.airgraph.index.Manifest;
import org.airgraph.index.StoredIndex;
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
  /** Starts the keys that the database itself keeps among the metadata. */
  private static final String OWN = "database.";

  private static final String SOURCE = OWN + "source.";

  private final Folder folder;

  /** The index opened last, whose mapped and checked segments the next one takes over. */
  private volatile @Nullable StoredIndex latest;

  /**
   * How to keep a dataset.
   *
   * @param sources absolute paths, or URLs without a password
   * @param metadata whatever the caller wants back from {@link Database#metadata}
   * @param replace whether to overwrite other sources' data, or another tool's edits
   */
  public record Load(
      List<String> sources, Map<String, String> metadata, boolean withGraph, boolean replace) {}

  private Database(Path path) {
    this.folder = new Folder(path);
  }

  /** The database in a folder, which need not exist before the first load. */
  public static Database at(Path folder) {
    return new Database(folder);
  }

  public static boolean isDatabase(Path path) {
    return new Folder(path).isDatabase();
  }

  /** The index as it is now; later commits do not show in it. It never starts OrientDB. */
  public StoredIndex openIndex() {
    return attempt("read", () -> open(manifest()));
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
    return GraphStore.embedded(graphFolder());
  }

  /** The folder that OrientDB's own tools open. Each full load makes a new one. */
  public Path graphFolder() {
    Optional<Manifest.Graph> graph = manifest().graph().filter(folder::holds);
    return folder.graphFolder(graph.orElseThrow(this::noGraph).location());
  }

  private BadInputException noGraph() {
    return new BadInputException(
        folder.path() + " has no graph. Run 'airgraph repair' on it to write one from the index.");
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
    return sourcesOf(manifest());
  }

  private static List<String> sourcesOf(Manifest manifest) {
    Map<String, String> metadata = manifest.metadata();
    return IntStream.iterate(0, i -> metadata.containsKey(SOURCE + i), i -> i + 1)
        .mapToObj(i -> metadata.getOrDefault(SOURCE + i, ""))
        .toList();
  }

  /** What the last load or update gave to be kept. */
  public Map<String, String> metadata() {
    Map<String, String> metadata = new HashMap<>(manifest().metadata());
    metadata.keySet().removeIf(key -> key.startsWith(OWN));
    return Map.copyOf(metadata);
  }

  /** A warning for readers if the graph's files suggest an edit. It never starts OrientDB. */
  public Optional<String> editWarning() {
    Optional<Manifest.Graph> graph = manifest().graph();
    boolean changed =
        !WriterLock.isSigned(folder)
            && graph.filter(new Verifier(folder, Progress.NONE)::filesHaveChanged).isPresent();
    // A merge that began meanwhile changes the files too.
    return changed && !WriterLock.isSigned(folder) && graph.equals(manifest().graph())
        ? Optional.of(
            "The graph's files in %s have changed since airgraph wrote them. Run 'airgraph verify'."
                .formatted(folder.path()))
        : Optional.empty();
  }

  private Manifest manifest() {
    return attempt(
        "read",
        () -> {
          folder.requireDatabase();
          Commits.recoverIfAbandoned(folder);
          if (folder.isBlank()) {
            throw new BadInputException(
                "%s holds no data: %s is missing, as it is until a first load has finished."
                    .formatted(folder.path(), folder.manifest().getFileName()));
          }
          return Manifest.read(folder.manifest());
        });
  }

  /** Makes the checks of {@link #load} now, so that a refusal comes before the sources are read. */
  public void checkLoad(List<String> sources, boolean replace) {
    attempt(
        "write",
        () -> {
          folder.requireOursOrEmpty();
          return folder.isDatabase()
              && write(
                  "load", Progress.NONE, commits -> mayReplace(sources, replace, Progress.NONE));
        });
  }

  /** Replaces all data. If it fails, the data from before is still whole. */
  public void load(Dataset dataset, Load load, Progress progress) {
    Map<String, String> metadata = new HashMap<>(load.metadata);
    for (int i = 0; i < load.sources.size(); i++) {
      metadata.put(SOURCE + i, load.sources.get(i));
    }
    attempt("write", this::create);
    write(
        "load",
        progress,
        commits -> {
          mayReplace(load.sources, load.replace, progress);
          commits.replace(dataset, folder.nextGeneration(), metadata, load.withGraph);
          return true;
        });
  }

  private boolean create() throws IOException {
    folder.requireOursOrEmpty();
    if (!folder.isDatabase()) {
      Files.createDirectories(folder.path());
      Files.write(folder.lock(), new byte[0], StandardOpenOption.CREATE);
      DurableFiles.syncFolder(folder.path().toRealPath().resolve(".."));
    }
    return true;
  }

  private boolean mayReplace(List<String> sources, boolean replace, Progress progress)
      throws IOException {
    if (replace || folder.isBlank()) {
      return true;
    }
    Manifest manifest;
    try {
      manifest = Manifest.read(folder.manifest());
    } catch (DamagedIndexException damaged) {
      throw new BadInputException(
          damaged.damage() + " Run 'airgraph repair', or add --replace to overwrite it.", damaged);
    }
    List<String> before = sourcesOf(manifest);
    if (!Set.copyOf(before).equals(Set.copyOf(sources))) {
      throw new BadInputException(
          "%s was loaded from other sources (%s). Add --replace to overwrite it, or give another --db."
              .formatted(folder.path(), String.join(", ", before)));
    }
    Optional<String> objection = new Verifier(folder, progress).objection(manifest);
    if (objection.isPresent()) {
      throw new BadInputException(objection.get() + " Add --replace to overwrite it.");
    }
    return true;
  }

  /** Reads both stores in full and compares them. No commit can happen meanwhile. */
  public Verification verify(Progress progress) {
    Verifier verifier = new Verifier(folder, progress);
    folder.requireDatabase();
    return Files.isWritable(folder.path())
        ? write("verify", progress, commits -> verifier.verify())
        : attempt("read", verifier::verify);
  }

  /**
   * Rebuilds the store that is missing or damaged from the other one.
   *
   * @param trusted the store to rebuild from, which must be given if both are readable but differ
   * @return a sentence on what was done
   */
  public String repair(@Nullable Side trusted, Progress progress) {
    return write("repair", progress, commits -> new Repair(folder, commits, progress).run(trusted));
  }

  private interface Writing<T> {
    T run(Commits commits) throws IOException;
  }

  private <T> T write(String work, Progress progress, Writing<T> writing) {
    folder.requireDatabase();
    return attempt(
        "write",
        () -> {
          try (Commits commits = Commits.begin(folder, work, progress)) {
            return writing.run(commits);
          }
        });
  }

  private interface FileWork<T> {
    T run() throws IOException;
  }

  private <T> T attempt(String verb, FileWork<T> work) {
    try {
      return work.run();
    } catch (IOException | UncheckedIOException failure) {
      String cause =
          failure instanceof AccessDeniedException
              ? "no permission for " + failure.getMessage()
              : failure.getMessage();
      throw new AirGraphException(
          "Cannot %s %s: %s".formatted(verb, folder.path(), cause), failure);
    }
  }
}
