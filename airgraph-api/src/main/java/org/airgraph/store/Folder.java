package org.airgraph.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.airgraph.index.DurableFiles;
import org.airgraph.index.Manifest;
import org.airgraph.model.BadInputException;
import org.airgraph.orient.GraphStore;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The names of the files in a database, and which of them are left over.
 *
 * @param server where the graph is, if it is not in the folder
 */
record Folder(Path path, @Nullable Server server) {
  private static final String GRAPH_PREFIX = "graph-";
  private static final Pattern GRAPH = Pattern.compile(GRAPH_PREFIX + "\\d{1,18}");
  private static final String SPOILED_SUFFIX = ".spoiled";
  private static final Pattern SPOILED = Pattern.compile(GRAPH + Pattern.quote(SPOILED_SUFFIX));
  private static final Pattern DRAFT =
      Pattern.compile(
          "(" + GRAPH + "|airgraph\\.manifest|airgraph\\.journal)\\" + DurableFiles.DRAFT_SUFFIX);

  Folder(Path path) {
    this(path, null);
  }

  /** The database as the user gave it. */
  String name() {
    return server != null ? server.address() : path.toString();
  }

  Path manifest() {
    return path.resolve("airgraph.manifest");
  }

  /** The manifest of a commit that has begun to change the graph. */
  Path journal() {
    return path.resolve("airgraph.journal");
  }

  /** The first file that a writer makes, and so also what marks the folder as a database. */
  Path lock() {
    return path.resolve("airgraph.lock");
  }

  Path index() {
    return path.resolve("index");
  }

  static String graphName(long generation) {
    return GRAPH_PREFIX + generation;
  }

  /** The generation for which the graph of that name was first written. */
  static long generationOf(String graphName) {
    return Long.parseLong(graphName.substring(GRAPH_PREFIX.length()));
  }

  Path graphFolder(String name) {
    return path.resolve(name);
  }

  /** Where a graph lies while it is being written or removed. */
  Path graphDraft(String name) {
    return path.resolve(name + DurableFiles.DRAFT_SUFFIX);
  }

  /** Says that a merge failed in the graph of that name, which is to be written anew. */
  Path spoiledMark(String name) {
    return path.resolve(name + SPOILED_SUFFIX);
  }

  boolean isSpoiled(Manifest.Graph graph) {
    return isSpoiled(graph.location());
  }

  private boolean isSpoiled(String name) {
    return Files.exists(spoiledMark(name));
  }

  GraphStore graph(String name) {
    return server != null ? server.graph() : GraphStore.embedded(graphFolder(name));
  }

  boolean holds(Manifest.Graph graph) {
    return server != null
        ? server.graph().exists()
        : Files.isDirectory(graphFolder(graph.location())) && !isSpoiled(graph);
  }

  /** Whether the graph's files are not as they were left; an edit is then likely. */
  boolean hasChanged(Manifest.Graph graph) {
    return holds(graph) && !graph(graph.location()).isUnchangedSince(graph.fingerprint());
  }

  BadInputException noGraph() {
    return new BadInputException(
        path + " has no graph. Run 'airgraph repair' on it to write one from the index.");
  }

  /** Makes an empty database unless there is one. */
  void create() throws IOException {
    requireOursOrEmpty();
    if (!isDatabase()) {
      Files.createDirectories(path);
      Files.write(lock(), new byte[0], StandardOpenOption.CREATE);
      DurableFiles.syncFolder(path.toRealPath().resolve(".."));
    }
  }

  boolean isDatabase() {
    return Files.isRegularFile(manifest()) || Files.isRegularFile(lock());
  }

  void requireDatabase() {
    if (server != null && !isDatabase()) {
      throw new BadInputException(
          server.address() + " holds no graph. Make one with 'airgraph load'.");
    }
    if (!isDatabase()) {
      throw new BadInputException(
          path
              + (Files.exists(path) ? " is not an airgraph database." : " does not exist.")
              + " Make one with 'airgraph load'.");
    }
  }

  /** Refuses a place that holds anything but a database. */
  void requireOursOrEmpty() throws IOException {
    if (!isDatabase() && Files.exists(path) && !(Files.isDirectory(path) && list(path).isEmpty())) {
      throw new BadInputException(
          path
              + " exists and is not an airgraph database, so it is left alone. Give another --db.");
    }
  }

  /** Whether no load has ever been committed here. */
  boolean isBlank() throws IOException {
    return !Files.exists(manifest()) && newestGraph().isEmpty();
  }

  /** The name of the latest complete graph, for when no manifest says which one counts. */
  Optional<String> newestGraph() throws IOException {
    return named(GRAPH).stream()
        .filter(name -> !isSpoiled(name))
        .max(Comparator.comparingLong(Folder::generationOf));
  }

  /** A generation above that of the manifest and of every graph's name. */
  long nextGeneration() throws IOException {
    long committed = Manifest.readIfIntact(manifest()).map(Manifest::generation).orElse(0L);
    Stream<String> graphs =
        Stream.concat(named(GRAPH).stream(), named(SPOILED).stream())
            .map(name -> name.replace(SPOILED_SUFFIX, ""));
    return graphs.mapToLong(Folder::generationOf).reduce(committed, Math::max) + 1;
  }

  /** Removes unfinished files. Only the holder of the lock may. */
  void removeDrafts() throws IOException {
    for (String draft : named(DRAFT)) {
      PathUtils.delete(path.resolve(draft));
    }
  }

  /** Removes the graphs that nothing has open, but for a sound one that a manifest names. */
  void removeGraphsBut(Optional<String> kept) throws IOException {
    for (String name : named(GRAPH)) {
      if ((!kept.equals(Optional.of(name)) || isSpoiled(name)) && !graph(name).isInUse()) {
        // Half a graph must never pass for a whole one.
        DurableFiles.move(graphFolder(name), graphDraft(name));
        PathUtils.delete(graphDraft(name));
      }
    }
    for (String mark : named(SPOILED)) {
      String name = mark.substring(0, mark.length() - SPOILED_SUFFIX.length());
      if (!kept.equals(Optional.of(name)) && !Files.exists(graphFolder(name))) {
        Files.delete(path.resolve(mark));
      }
    }
  }

  private List<String> named(Pattern pattern) throws IOException {
    return list(path).stream().filter(pattern.asMatchPredicate()).toList();
  }

  private static List<String> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> String.valueOf(file.getFileName())).toList();
    }
  }
}
