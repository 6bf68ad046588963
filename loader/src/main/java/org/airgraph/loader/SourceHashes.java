package org.airgraph.loader;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.airgraph.model.BadInputException;

/** Records which files a load was made from, so that a result can be traced to them. */
public final class SourceHashes {
  private SourceHashes() {}

  /** The file with its size and SHA-256. A pipe, which can be read only once, has neither. */
  public static LoadResult.Source of(Path file) {
    String location = LoadOptions.location(file.toString());
    if (!Files.isRegularFile(file)) {
      return new LoadResult.Source(location, -1, "");
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      byte[] buffer = new byte[1 << 16];
      long size = 0;
      for (int count; (count = bytes.read(buffer)) >= 0; size += count) {
        digest.update(buffer, 0, count);
      }
      return new LoadResult.Source(
          location, size, "sha256:" + HexFormat.of().formatHex(digest.digest()));
    } catch (IOException failure) {
      throw new BadInputException(file + " cannot be read: " + failure.getMessage(), failure);
    } catch (NoSuchAlgorithmException inEveryJava) {
      throw new AssertionError(inEveryJava);
    }
  }
}
