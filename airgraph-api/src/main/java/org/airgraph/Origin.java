package org.airgraph;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.airgraph.loader.JdbcUrls;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.script.ScriptResult;
import org.airgraph.model.BadInputException;
import org.airgraph.store.Database;
import org.airgraph.viz.Provenance;

/**
 * How some data was loaded, which a database keeps as its metadata.
 *
 * @param hashes for the location of each file or database that was read, its hash
 * @param variables those that a load script left
 */
record Origin(LoadOptions options, Map<String, String> hashes, Map<String, String> variables) {
  private static final String HASH = "hash.";
  private static final String VARIABLE = "variable.";
  private static final String SHA_256 = "sha256:";

  static Origin of(LoadOptions options, ScriptResult result) {
    Map<String, String> hashes = new TreeMap<>();
    result.load().sources().forEach(source -> hashes.put(source.location(), source.hash()));
    return new Origin(options, hashes, result.variables());
  }

  static Origin of(Database database) {
    Map<String, String> metadata = database.metadata();
    return new Origin(
        LoadOptions.fromMap(metadata), below(HASH, metadata), below(VARIABLE, metadata));
  }

  private static Map<String, String> below(String prefix, Map<String, String> metadata) {
    Map<String, String> found = new TreeMap<>();
    metadata.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return Collections.unmodifiableMap(found);
  }

  /** This origin, with the sources of an earlier load whose data is still there. */
  Origin after(Origin earlier) {
    Map<String, String> all = new TreeMap<>(earlier.hashes);
    all.putAll(hashes);
    return new Origin(options, all, variables);
  }

  Map<String, String> toMetadata() {
    Map<String, String> metadata = new LinkedHashMap<>(options.toMap());
    hashes.forEach((location, hash) -> metadata.put(HASH + location, hash));
    variables.forEach((name, text) -> metadata.put(VARIABLE + name, text));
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
