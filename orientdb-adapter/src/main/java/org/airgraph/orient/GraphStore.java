package org.airgraph.orient;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.airgraph.model.Dataset;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Progress;

/**
 * Where one graph is kept. A store holds nothing open by itself and is safe for threads.
 *
 * <p>OrientDB admits one process to a folder. A call that needs the graph waits ten seconds for it,
 * and then fails with a {@link GraphUnavailableException} that names the holder.
 */
public abstract class GraphStore {
  /** The stage that writers report. */
  static final String WRITING = "Writing the graph";

  final SharedConnection shared;

  GraphStore(SharedConnection shared) {
    this.shared = shared;
  }

  /** The graph in a folder of its own, run inside this process. */
  public static GraphStore embedded(Path folder) {
    return new EmbeddedStore(folder.toAbsolutePath().normalize());
  }

  /**
   * The graph on an OrientDB server.
   *
   * @param address {@code remote:HOST/NAME} or {@code remote:HOST:PORT/NAME}
   * @param environment holds {@code ORIENTDB_PASSWORD}, and {@code ORIENTDB_USER} unless it is root
   */
  public static GraphStore remote(String address, Map<String, String> environment) {
    return new RemoteStore(RemoteAddress.parse(address, environment));
  }

  /** Whether a graph has been written here. */
  public abstract boolean exists();

  /** Whether some process is working on the graph's files, which must then stay. Does not wait. */
  public abstract boolean isInUse();

  /**
   * Writes a whole graph, in which each vertex has its AIR id as record id. On return it is on disk
   * and closed. A folder must not hold a graph yet, and is of no use after a failure. A server
   * keeps its former graph until the new one is complete.
   */
  public abstract void write(Dataset data, GraphStamp stamp, Progress progress);

  /** A token for {@link #isUnchangedSince}. */
  public abstract String fingerprint();

  /**
   * Whether nothing has edited the graph since the fingerprint was taken. Reading, copying and
   * moving a graph are no edits. Far cheaper than {@link #compare}.
   */
  public abstract boolean isUnchangedSince(String fingerprint);

  /**
   * Checks every page of the graph's files, and describes each file that is damaged. It finds
   * nothing in files that are a server's, are open, or await OrientDB's recovery.
   */
  public List<String> findDamage() {
    return List.of();
  }

  public final GraphStamp stamp() {
    return shared.readOnce(connection -> connection.header().stamp());
  }

  /**
   * The engine that answers by walking edges. It lets go of the graph while idle. OrientDB keeps no
   * old snapshots, so after a merge the engine fails rather than mix two generations.
   */
  public final Hypergraph open() {
    return shared.read(connection -> new GraphEngine(shared, connection.header()));
  }

  /**
   * Like {@link #open}, for rebuilding an index: a scan finds which records and atoms exist, so the
   * result includes what other tools have added or deleted.
   */
  public final Hypergraph read(Progress progress) {
    return shared.read(connection -> new GraphEngine(shared, Census.take(connection, progress)));
  }

  /**
   * Compares the model, every atom and record, and both ends of every edge with a dataset.
   *
   * @return up to {@code limit} differences, each a sentence; none if the two are equal
   * @throws AirGraphException if the graph is damaged, naming the files
   */
  public final List<String> compare(Dataset expected, int limit, Progress progress) {
    return shared.readOnce(connection -> new Comparison(connection, limit).run(expected, progress));
  }

  /**
   * Applies a merge and its stamp, durably. After a crash the graph has all of it or none, and
   * {@link #stamp} tells which. A graph with this stamp is left as it is, and any other must be of
   * the generation before.
   *
   * @param fingerprint the latest {@link #fingerprint}; a graph in a folder that no longer has it
   *     is refused with a {@link GraphUnavailableException}
   * @return the new fingerprint
   */
  public String merge(GraphChange change, GraphStamp stamp, String fingerprint) {
    shared.write(connection -> GraphMerge.apply(connection, change, stamp));
    return fingerprint();
  }

  /**
   * Runs one {@code SELECT}, {@code MATCH} or {@code TRAVERSE} of OrientDB's SQL.
   *
   * @throws BadInputException if the text is malformed or would write
   */
  public final SqlResult query(String sql, int limit) {
    return shared.readOnce(connection -> ReadOnlySql.run(connection, sql, limit));
  }

  /**
   * Starts OrientDB's Studio on this graph.
   *
   * @throws BadInputException for a graph on a server
   */
  public abstract Studio startStudio();
}
