package org.airgraph.orient;

import com.orientechnologies.orient.core.storage.cluster.OClusterPositionMap;
import com.orientechnologies.orient.core.storage.cluster.OPaginatedCluster;
import com.orientechnologies.orient.core.storage.ridbag.sbtree.OSBTreeCollectionManagerShared;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.airgraph.model.AirGraphException;

/** The files of a database that OrientDB has closed, with all changes going to one log. */
final class ClosedDatabase implements Closeable {
  /** OrientDB puts a file's id before the extension. */
  private static final Pattern FILE = Pattern.compile("(.+)_(\\d+)(\\.\\w+)");

  private static final String SCHEMA_CLUSTER = "internal";
  private static final int SCHEMA_POSITION = 1;
  private static final int INDEXES_POSITION = 2;

  private record File(Path path, long id) {}

  private final Map<String, File> files = new HashMap<>();
  private final PageLog log;
  private final Queue<PageEditor> opened = new ConcurrentLinkedQueue<>();

  ClosedDatabase(Path database, PageLog log) throws IOException {
    this.log = log;
    try (Stream<Path> paths = Files.list(database)) {
      for (Path path : paths.toList()) {
        Matcher name = FILE.matcher(path.getFileName().toString());
        if (name.matches()) {
          files.put(name.group(1) + name.group(3), new File(path, Long.parseLong(name.group(2))));
        }
      }
    }
  }

  RawDocument.Declared declaredProperties() throws IOException {
    return RawDocument.Declared.in(cluster(SCHEMA_CLUSTER).require(SCHEMA_POSITION));
  }

  /** The names of the clusters on which OrientDB has an index. */
  Set<String> indexedClusters() throws IOException {
    byte[] record = cluster(SCHEMA_CLUSTER).require(INDEXES_POSITION);
    Set<String> names = new HashSet<>();
    for (RawDocument index :
        RawDocument.parse(record, RawDocument.Declared.NONE).documents("indexes")) {
      names.addAll(index.texts("clusters"));
    }
    return names;
  }

  ClusterEditor cluster(String name) throws IOException {
    return new ClusterEditor(
        edit(file(name + OPaginatedCluster.DEF_EXTENSION)),
        edit(file(name + OClusterPositionMap.DEF_EXTENSION)));
  }

  LinkTreeEditor tree(VertexType type) throws IOException {
    return new LinkTreeEditor(edit(treeFile(type)));
  }

  private PageEditor edit(File file) throws IOException {
    PageEditor pages = new PageEditor(file.path, log);
    opened.add(pages);
    return pages;
  }

  /** What all changes add to the sum of pages in the {@link Fingerprint}. */
  long sumGrowth() {
    return opened.stream().mapToLong(PageEditor::sumGrowth).sum();
  }

  long treeFileId(VertexType type) {
    return treeFile(type).id;
  }

  private File treeFile(VertexType type) {
    return file(
        OSBTreeCollectionManagerShared.FILE_NAME_PREFIX
            + type.type()
            + OSBTreeCollectionManagerShared.FILE_EXTENSION);
  }

  private File file(String name) {
    File file = files.get(name);
    if (file == null) {
      throw new AirGraphException("The graph's file for " + name + " is missing.");
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    for (PageEditor pages : opened) {
      pages.close();
    }
  }
}
