package org.airgraph.orient;

import com.orientechnologies.orient.core.config.OContextConfiguration;
import com.orientechnologies.orient.core.config.OGlobalConfiguration;
import com.orientechnologies.orient.core.db.ODatabaseDocumentInternal;
import com.orientechnologies.orient.core.db.ODatabaseType;
import com.orientechnologies.orient.core.db.OrientDBConfigBuilder;
import com.orientechnologies.orient.core.db.OrientDBInternal;
import com.orientechnologies.orient.core.storage.cache.OWriteCache;
import com.orientechnologies.orient.core.storage.cluster.OClusterPositionMap;
import com.orientechnologies.orient.core.storage.cluster.OPaginatedCluster;
import com.orientechnologies.orient.core.storage.impl.local.OAbstractPaginatedStorage;
import com.orientechnologies.orient.core.storage.ridbag.sbtree.OSBTreeCollectionManagerShared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.airgraph.index.DurableFiles;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.Dataset;
import org.airgraph.model.Progress;

/**
 * Writes an embedded graph. OrientDB creates the database and its classes; the clusters of the
 * closed database are then filled side by side, each page written once. OrientDB finally opens the
 * result, and must find the vertices at their ids.
 */
final class BulkWriter {
  private static final int REPORT_EVERY = 1 << 14;

  /** A database that is still being made needs no protection from crashes. */
  private static final List<OGlobalConfiguration> SAFEGUARDS =
      List.of(
          OGlobalConfiguration.STORAGE_CALL_FSYNC,
          OGlobalConfiguration.STORAGE_USE_DOUBLE_WRITE_LOG);

  /** What OrientDB chose for one type. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and its array is never changed.
  private record Target(
      VertexType type,
      int[] propertyIds,
      Path records,
      Path positions,
      Path tree,
      long treeFileId) {}

  private final Path folder;
  private final Path database;
  private final Dataset data;
  private final Progress progress;
  private final AtomicLong written = new AtomicLong();

  BulkWriter(Path folder, Dataset data, Progress progress) {
    this.folder = folder;
    this.database = folder.resolve(EmbeddedStore.DATABASE);
    this.data = data;
    this.progress = progress;
  }

  void write(GraphStamp stamp) throws IOException {
    if (Files.exists(database)) {
      throw new AirGraphException(folder + " already holds a graph.");
    }
    Files.createDirectories(folder);
    GraphHeader header = GraphHeader.of(data, stamp);
    long total = header.instanceCount();
    report(0, total);
    List<Target> targets = create(header);
    try (Flusher flusher = new Flusher()) {
      Workers.forEach(targets, target -> fill(target, total, flusher));
      try (Stream<Path> files = Files.list(database)) {
        files.forEach(flusher::start);
      }
      flusher.await();
    }
    DurableFiles.syncFolder(database);
    DurableFiles.syncFolder(folder);
    try (EmbeddedConnection connection = EmbeddedConnection.open(folder)) {
      Comparison.checkEnds(connection, data);
    }
  }

  private List<Target> create(GraphHeader header) {
    OrientDBConfigBuilder settings = OrientRuntime.embeddedSettings();
    SAFEGUARDS.forEach(safeguard -> settings.addConfig(safeguard, false));
    OrientDBInternal orient = OrientDBInternal.embedded(folder.toString(), settings.build());
    try {
      orient.create(EmbeddedStore.DATABASE, null, null, ODatabaseType.PLOCAL);
      try (ODatabaseDocumentInternal session = orient.openNoAuthorization(EmbeddedStore.DATABASE)) {
        GraphClasses.create(session, header.layout());
        header.create(session);
        // The database remembers its settings for whoever opens it next.
        OContextConfiguration kept =
            session.getStorage().getConfiguration().getContextConfiguration();
        SAFEGUARDS.forEach(safeguard -> kept.setValue(safeguard, true));
        List<Target> targets = new ArrayList<>();
        header.largestFirst().forEach(type -> targets.add(target(session, type)));
        return targets;
      }
    } finally {
      orient.close();
    }
  }

  private Target target(ODatabaseDocumentInternal session, VertexType type) {
    OWriteCache files = ((OAbstractPaginatedStorage) session.getStorage()).getWriteCache();
    Function<String, Path> path =
        name -> database.resolve(files.nativeFileNameById(files.fileIdByName(name)));
    String tree = OSBTreeCollectionManagerShared.generateLockName(type.type());
    return new Target(
        type,
        GraphClasses.propertyIds(session.getMetadata().getSchema(), type),
        path.apply(type.clusterName() + OPaginatedCluster.DEF_EXTENSION),
        path.apply(type.clusterName() + OClusterPositionMap.DEF_EXTENSION),
        path.apply(tree),
        files.internalFileId(files.fileIdByName(tree)));
  }

  private void fill(Target target, long total, Flusher flusher) throws IOException {
    try (ClusterWriter cluster = new ClusterWriter(target.records, target.positions);
        LinkTreeWriter tree = new LinkTreeWriter(target.tree)) {
      VertexEncoder encoder =
          new VertexEncoder(target.type, target.propertyIds, tree, target.treeFileId);
      VertexCursor vertex = new VertexCursor(data, target.type);
      while (vertex.next()) {
        if (vertex.exists()) {
          encoder.write(vertex, cluster);
        } else {
          cluster.skip();
        }
        if ((vertex.instance() + 1) % REPORT_EVERY == 0) {
          report(REPORT_EVERY, total);
        }
      }
      cluster.finish();
      tree.finish();
      // Started now, so that the disk works while the other types are encoded.
      List.of(target.records, target.positions, target.tree).forEach(flusher::start);
      report(vertex.instance() % REPORT_EVERY, total);
    }
  }

  private void report(int more, long total) {
    progress.update(GraphStore.WRITING, written.addAndGet(more), total);
  }
}
