package org.airgraph.loader.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.airgraph.expressions.Dual;
import org.airgraph.expressions.Wildcards;
import org.airgraph.loader.JdbcUrls;
import org.airgraph.loader.LoadResult;
import org.airgraph.loader.SourceHashes;
import org.airgraph.loader.read.TableFiles;
import org.airgraph.model.BadInputException;

/** Resolves a script's paths, holds it to its access, and remembers what it has read. */
final class ScriptFiles {
  private static final Pattern LIBRARY = Pattern.compile("(?is)lib://([^/]*)/?(.*)");
  private static final long MAX_SCRIPT_BYTES = 64 << 20;

  private final Path home;
  private final Map<String, String> libraries;
  private final ScriptAccess access;
  private final Map<Path, LoadResult.Source> read = new LinkedHashMap<>();
  private Path directory;

  ScriptFiles(Path home, Map<String, String> libraries, ScriptAccess access) {
    this.home = home;
    this.libraries = libraries;
    this.access = access;
    directory = home;
  }

  static boolean hasWildcard(String path) {
    return path.contains("*") || path.contains("?");
  }

  List<LoadResult.Source> sources() {
    return List.copyOf(read.values());
  }

  void changeDirectory(String path) {
    directory = path.isEmpty() ? home : resolve(home, path);
  }

  Path toRead(String path) {
    return permitted(resolve(directory, path));
  }

  Path toWrite(String path) {
    if (!access.mayWrite()) {
      throw new Refusal("This script may not write files.");
    }
    return toRead(path);
  }

  private Path resolve(Path base, String written) {
    String path = written.replace('\\', '/');
    Matcher library = LIBRARY.matcher(path);
    try {
      if (!library.matches()) {
        if (path.matches("(?s)\\w{2,}://.*")) {
          throw new Refusal("A script reads only local files. Download this one first.");
        }
        return base.resolve(path).normalize();
      }
      String folder = libraries.get(library.group(1));
      if (folder == null || JdbcUrls.isUrl(folder)) {
        throw new BadInputException(
            "No folder is known as '"
                + library.group(1)
                + "'. Give it with --lib '"
                + library.group(1)
                + "=DIR'.");
      }
      return Path.of(folder, library.group(2)).toAbsolutePath().normalize();
    } catch (InvalidPathException invalid) {
      throw new BadInputException("This is not a path: " + invalid.getMessage(), invalid);
    }
  }

  private Path permitted(Path path) {
    Path folder = access.folder();
    if (folder != null && !isInside(path, folder)) {
      throw new Refusal("This script may use only the files in " + folder + ".");
    }
    return path;
  }

  private static boolean isInside(Path path, Path folder) {
    Path existing = path;
    while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = existing.getParent();
    }
    try {
      return existing != null && existing.toRealPath().startsWith(folder.toRealPath());
    } catch (IOException danglingLink) {
      return false;
    }
  }

  /** The files or folders whose names match the last part of a path, by name. */
  List<Path> list(String mask, boolean folders) {
    int cut = Math.max(mask.lastIndexOf('/'), mask.lastIndexOf('\\')) + 1;
    String pattern = mask.substring(cut);
    Path folder = toRead(mask.substring(0, cut));
    if (!Files.isDirectory(folder)) {
      throw TableFiles.missing(folder);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> Files.isDirectory(entry) == folders)
          .filter(entry -> matches(pattern, String.valueOf(entry.getFileName())))
          .sorted()
          .map(this::permitted)
          .toList();
    } catch (IOException failure) {
      throw new BadInputException(folder + " cannot be listed.", failure);
    }
  }

  /** Hidden files and the lock files of Office count only if they are asked for. */
  private static boolean matches(String pattern, String name) {
    boolean hidden = name.startsWith(".") || name.startsWith("~$");
    return Wildcards.matches(pattern, name, true) && !(hidden && pattern.startsWith("*"));
  }

  Dual size(String path) {
    Path file = toRead(path);
    return Files.isRegularFile(file) ? Dual.of((double) file.toFile().length()) : Dual.NULL;
  }

  /** The text of a script. */
  String text(Path file) {
    if (!Files.isRegularFile(file)) {
      throw TableFiles.missing(file);
    }
    try {
      if (Files.size(file) > MAX_SCRIPT_BYTES) {
        throw new Refusal(file + " is larger than the limit of 64 MiB for a script.");
      }
      read.computeIfAbsent(file, SourceHashes::of);
      return Files.readString(file);
    } catch (IOException failure) {
      throw new BadInputException(
          file + " cannot be read as UTF-8 text. Check its permissions, and save it as UTF-8.",
          failure);
    }
  }

  void remember(Path file, LoadResult.Source source) {
    read.put(file, source);
  }
}
