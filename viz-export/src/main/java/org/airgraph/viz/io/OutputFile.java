package org.airgraph.viz.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.UUID;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.BadInputException;

/** Writes a file whole or not at all. */
public final class OutputFile {
  /** Produces the bytes of a file, and leaves the stream open. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputFile() {}

  /** Refuses a path that cannot be a new file, so that a command can fail before its work. */
  public static void check(Path file) {
    Path target = file.toAbsolutePath();
    Path folder = target.getParent();
    if (folder == null || Files.isDirectory(target)) {
      throw new BadInputException(file + " is a folder. Name a file to write.");
    }
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new BadInputException(file + " is a device or a pipe. Name a file to write.");
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(
          "Cannot write " + file + ": there is no folder " + folder + ". Create it first.");
    }
  }

  /** Replaces {@code file} in one step; after a failure, a previous file is as it was. */
  public static void write(Path file, Content content) {
    check(file);
    try {
      replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
    } catch (AccessDeniedException e) {
      throw new BadInputException("Cannot write " + file + ": permission denied.", e);
    } catch (IOException | UncheckedIOException e) {
      throw new AirGraphException("Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static void replace(Path target, Content content) throws IOException {
    // Files.createTempFile would leave the result readable by its owner alone.
    Path partial = target.resolveSibling(".airgraph-" + UUID.randomUUID() + ".part");
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial), 1 << 16)) {
        if (Files.exists(target)
            && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
        }
        content.writeTo(out);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Whether the file's name ends with a dot and this lower-case extension, in any case. */
  public static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
  }
}
