package org.airgraph.loader;

import java.util.List;
import org.airgraph.model.Dataset;

/** What a load gives: the data, the decisions behind it, and what it was made from. */
public record LoadResult(Dataset dataset, LoadReport report, List<Source> sources) {
  public LoadResult {
    sources = List.copyOf(sources);
  }

  /**
   * A file or database that was read.
   *
   * @param location an absolute path, or a URL without its password
   * @param bytes the size of the file; -1 for a database
   * @param hash the algorithm, a colon and the file's hash in hexadecimal; empty for a database
   */
  public record Source(String location, long bytes, String hash) {}
}
