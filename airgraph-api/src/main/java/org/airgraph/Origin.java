package org.airgraph;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.airgraph.loader.JdbcUrls;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadResult;
import org.airgraph.model.BadInputException;
import org.airgraph.viz.Provenance;

/**
 * How some data was loaded, which a database keeps as its metadata.
 *
 * @param hashes for the location of each file or database that was read, its hash
 */
record Origin(LoadOptions options, Map<String, String> hashes) {
  private static final String HASH = "hash.";
  private static final String SHA_256 = "sha256:";

  static Origin of(LoadOptions options, LoadResult result) {
    Map<String, String> hashes = new TreeMap<>();
    result.sources().forEach(source -> hashes.put(source.location(), source.hash()));
    return new Origin(options, hashes);
  }

  static Origin fromMetadata(Map<String, String> metadata) {
    Map<String, String> hashes = new TreeMap<>();
    metadata.forEach(
        (key, value) -> {
          if (key.startsWith(HASH)) {
            hashes.put(key.substring(HASH.length()), value);
          }
        });
    return new Origin(LoadOptions.fromMap(metadata), hashes);
  }

  Map<String, String> toMetadata() {
    Map<String, String> metadata = new LinkedHashMap<>(options.toMap());
    hashes.forEach((location, hash) -> metadata.put(HASH + location, hash));
    return metadata;
  }

  /** The sources as a figure may name them: without the folders, which are the user's business. */
  List<Provenance.Source> published() {
    List<Provenance.Source> sources = new ArrayList<>();
    hashes.forEach(
        (location, hash) ->
            sources.add(
                new Provenance.Source(
                    JdbcUrls.isUrl(location)
                        ? location
                        : String.valueOf(Path.of(location).getFileName()),
                    hash.startsWith(SHA_256) ? hash.substring(SHA_256.length()) : null)));
    return sources;
  }

  /** Refuses to let a result take the place of a file that the data came from. */
  void protect(Path output) {
    for (String location : hashes.keySet()) {
      if (!JdbcUrls.isUrl(location) && isSameFile(Path.of(location), output)) {
        throw new BadInputException(
            output + " is one of the sources, and would be lost. Choose another name.");
      }
    }
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
