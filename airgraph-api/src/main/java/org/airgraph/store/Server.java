package org.airgraph.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.airgraph.index.IndexWriter;
import org.airgraph.index.Manifest;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Progress;
import org.airgraph.orient.GraphStamp;
import org.airgraph.orient.GraphStore;

/**
 * A graph on the user's own server, of which a database folder is only a cache. The server commits
 * first, and any machine may. Each commit has a random name, kept in the graph's stamp and as the
 * graph's location in the manifest; where the two differ, the index is rebuilt from the graph.
 */
record Server(String address, GraphStore graph) {
  private static final String SCHEME = "remote:";
  private static final String COMMIT = "database.commit";

  /** Matches no graph, so that the next writer compares the stores and so notices edits. */
  private static final String UNKNOWN_FINGERPRINT = "";

  static boolean isAddress(Path path) {
    return path.toString().startsWith(SCHEME);
  }

  /** The cache of the graph at an address. */
  static Folder cache(String address, Map<String, String> environment) {
    Server server = new Server(address, GraphStore.remote(address, environment));
    String caches = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path root =
        caches.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(caches);
    String relative = "remote-" + address.substring(SCHEME.length()).replace(':', '-') + ".air";
    return new Folder(root.resolve("airgraph").resolve(relative), server);
  }

  /**
   * Has the server commit what a manifest describes, and returns the manifest that says so.
   *
   * @param write returns the graph's new fingerprint
   */
  Manifest commit(Manifest next, Function<GraphStamp, String> write) {
    String name = UUID.randomUUID().toString();
    Map<String, String> metadata = new HashMap<>(next.metadata());
    metadata.put(COMMIT, name);
    String fingerprint = write.apply(new GraphStamp(next.generation(), metadata));
    return next.withGraph(new Manifest.Graph(name, fingerprint));
  }

  /** Whether the server has a graph that the cache does not mirror. */
  boolean isAhead(Folder cache) throws IOException {
    return graph.exists()
        && !Manifest.readIfIntact(cache.manifest())
            .flatMap(Manifest::graph)
            .map(Manifest.Graph::location)
            .equals(Optional.of(commitOf(graph.stamp())));
  }

  /** Writes an index of the server's graph into the cache, and returns its manifest. */
  Manifest mirror(Folder cache, Progress progress) throws IOException {
    // Should a commit come between stamp and data, the cache only looks older than it is.
    GraphStamp stamp = graph.stamp();
    Map<String, String> metadata = new HashMap<>(stamp.metadata());
    metadata.remove(COMMIT);
    try (Hypergraph data = graph.read(progress)) {
      return IndexWriter.write(data, cache.index(), stamp.generation(), metadata, progress)
          .withGraph(new Manifest.Graph(commitOf(stamp), UNKNOWN_FINGERPRINT));
    }
  }

  private static String commitOf(GraphStamp stamp) {
    return stamp.metadata().getOrDefault(COMMIT, "");
  }
}
