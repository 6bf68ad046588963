package org.airgraph.loader;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.airgraph.model.BadInputException;

/** Records which files a load was made from, so that a result can be traced to them. */
public final class SourceHashes {
  /** SHA-256 would add a tenth or more to the time of a large load; a CRC adds next to nothing. */
  private static final long LARGEST_FOR_SHA = 64 << 20;

  private SourceHashes() {}

  /**
   * The file with its size and its SHA-256, or above 64 MB its CRC-32. A pipe, which can be read
   * only once, has neither.
   */
  public static LoadResult.Source of(Path file) {
    String location = LoadOptions.location(file.toString());
    if (!Files.isRegularFile(file)) {
      return new LoadResult.Source(location, -1, "");
    }
    try {
      long size = Files.size(file);
      return new LoadResult.Source(location, size, size > LARGEST_FOR_SHA ? crc(file) : sha(file));
    } catch (IOException failure) {
      throw new BadInputException(file + " cannot be read: " + failure.getMessage(), failure);
    }
  }

  private static String sha(Path file) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      feed(file, digest::update);
      return "sha256:" + HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException inEveryJava) {
      throw new AssertionError(inEveryJava);
    }
  }

  private static String crc(Path file) throws IOException {
    CRC32 crc = new CRC32();
    feed(file, crc::update);
    return "crc32:" + HexFormat.of().toHexDigits((int) crc.getValue());
  }

  private static void feed(Path file, Consumer<ByteBuffer> hash) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
      while (channel.read(buffer.clear()) >= 0) {
        hash.accept(buffer.flip());
      }
    }
  }
}
