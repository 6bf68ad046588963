package org.airgraph.orient;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.AirId;

/**
 * Sums up the files that hold vertices and links, without starting OrientDB. The first half covers
 * their sizes and times. The second covers the checksum of every page, and is read only when the
 * first differs, as it does in a copy.
 */
final class Fingerprint {
  /** A cluster's file is named after it, and it after its class, each followed by a number. */
  private static final Pattern CLUSTER = Pattern.compile("(.+?)(_\\d+)+\\.(pcl|cpm)");

  /** The clusters of the schema and of indexes. */
  private static final Set<String> INTERNAL = Set.of("internal", "index", "manindex");

  private static final Pattern LINK_TREE = Pattern.compile("global_collection_(\\d+)_\\d+\\.grb");

  private final Path database;

  private interface Summary {
    void add(Path file, CRC32 sum) throws IOException;
  }

  Fingerprint(Path database) {
    this.database = database;
  }

  String take() {
    return sum(Fingerprint::addTime) + "-" + sum(Fingerprint::addChecksums);
  }

  boolean matches(String fingerprint) {
    return Files.isDirectory(database)
        && (fingerprint.startsWith(sum(Fingerprint::addTime) + "-")
            || fingerprint.endsWith("-" + sum(Fingerprint::addChecksums)));
  }

  private String sum(Summary summary) {
    CRC32 sum = new CRC32();
    try (Stream<Path> files = Files.list(database)) {
      for (Path file : files.filter(Fingerprint::holdsData).sorted().toList()) {
        sum.update((file.getFileName() + ":" + Files.size(file)).getBytes(StandardCharsets.UTF_8));
        summary.add(file, sum);
      }
    } catch (IOException failure) {
      throw new AirGraphException("Cannot read the graph in " + database + ": " + failure, failure);
    }
    return Long.toHexString(sum.getValue());
  }

  private static boolean holdsData(Path file) {
    String name = file.getFileName().toString();
    Matcher tree = LINK_TREE.matcher(name);
    if (tree.matches()) {
      return Integer.parseInt(tree.group(1)) >= AirId.FIRST_TYPE;
    }
    Matcher cluster = CLUSTER.matcher(name);
    return cluster.matches()
        && !INTERNAL.contains(cluster.group(1))
        && !ClassNames.isBookkeeping(cluster.group(1));
  }

  private static void addTime(Path file, CRC32 sum) throws IOException {
    sum.update(Files.getLastModifiedTime(file).toString().getBytes(StandardCharsets.UTF_8));
  }

  private static void addChecksums(Path file, CRC32 sum) throws IOException {
    ByteBuffer start = ByteBuffer.allocateDirect(PageFile.CHECKED_FROM);
    try (FileChannel channel = FileChannel.open(file)) {
      for (int page = 0; channel.read(start.clear(), PageFile.offsetOf(page)) > 0; page++) {
        sum.update(start.flip());
      }
    }
  }
}
