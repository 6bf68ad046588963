package org.airgraph;

import java.nio.file.Path;
import org.airgraph.store.Database;
import org.jspecify.annotations.Nullable;

/**
 * Where a load is kept.
 *
 * @param folder the database, or null to keep nothing once the {@link AirGraph} is closed
 * @param graph whether OrientDB is written beside the index
 * @param replace whether a database that was made from other sources, or changed since, may be
 *     replaced
 */
public record Storage(@Nullable Path folder, boolean graph, boolean replace) {
  /** Nothing is kept. */
  public static final Storage NONE = new Storage(null, true, false);

  /** Index and graph in a database, by custom named {@code NAME.air}. */
  public static Storage in(Path folder) {
    return new Storage(folder, true, false);
  }

  /** As an existing database is kept: with a graph only if it has one. */
  public static Storage of(Path database) {
    return new Storage(database, Database.at(database).hasGraph(), false);
  }

  public Storage withoutGraph() {
    return new Storage(folder, false, replace);
  }

  public Storage replacing() {
    return new Storage(folder, graph, true);
  }
}
