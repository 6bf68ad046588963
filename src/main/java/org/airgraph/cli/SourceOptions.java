package org.airgraph.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.airgraph.loader.LoadOptions;
import org.airgraph.model.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how sources are read and linked. */
final class SourceOptions {
  @Option(
      names = "--link",
      paramLabel = "a.x=b.y",
      description =
          "Add a link; the right side is the referenced one and names the field."
              + " a.x+y=b.x+y is composite.")
  private List<String> links = new ArrayList<>();

  @Option(names = "--unlink", paramLabel = "a.x", description = "Forbid links from a column.")
  private List<String> unlinks = new ArrayList<>();

  @Option(
      names = "--associate",
      paramLabel = "infer|names|none",
      description = "How to find links; names is Qlik's rule. Default: infer.")
  private LoadOptions.@Nullable Associate associate;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Take links, roles, names, types and nulls from a file of 'model --save'.")
  private @Nullable Path model;

  @Option(names = "--null", paramLabel = "TEXT", description = "Read this text as null.")
  private List<String> nullMarkers = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of text files, such as windows-1252. Default: UTF-8.")
  private @Nullable String encoding;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "The delimiter of text files: one character, or tab.")
  private @Nullable String delimiter;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy|ymd",
      description = "How to read a date such as 01/02/2024.")
  private LoadOptions.@Nullable DateOrder dateOrder;

  @Option(names = "--decimal", paramLabel = ".|,", description = "The decimal mark of numbers.")
  private @Nullable Character decimalMark;

  @Option(names = "--header-row", paramLabel = "N", description = "The row that names the columns.")
  private @Nullable Integer headerRow;

  @Option(
      names = "--lib",
      paramLabel = "NAME=FOLDER",
      description = "The folder or jdbc: URL that a script calls lib://NAME.")
  private List<String> libraries = new ArrayList<>();

  /** Whether any of these options was given. */
  boolean areGiven() {
    return !applyTo(LoadOptions.of(List.of())).toMap().isEmpty();
  }

  /** The options with those that were given put in. */
  LoadOptions applyTo(LoadOptions options) {
    options = links.isEmpty() ? options : options.withLinks(links);
    options = unlinks.isEmpty() ? options : options.withUnlinks(unlinks);
    options = associate == null ? options : options.withAssociate(associate);
    options = model == null ? options : options.withModelFile(model);
    options = nullMarkers.isEmpty() ? options : options.withNullMarkers(nullMarkers);
    options = encoding == null ? options : options.withEncoding(charset(encoding));
    options = delimiter == null ? options : options.withDelimiter(character(delimiter));
    options = dateOrder == null ? options : options.withDateOrder(dateOrder);
    options = headerRow == null ? options : options.withHeaderRow(headerRow);
    options = libraries.isEmpty() ? options : options.withLibraries(libraries);
    return decimalMark == null ? options : options.withDecimalMark(decimalMark);
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "Unknown encoding '" + name + "'. Usual ones are UTF-8, UTF-16 and windows-1252.", e);
    }
  }

  private static char character(String delimiter) {
    if (delimiter.equals("\\t") || delimiter.equalsIgnoreCase("tab")) {
      return '\t';
    }
    if (delimiter.length() != 1) {
      throw new BadInputException(
          "--delimiter takes one character or tab, not '" + delimiter + "'.");
    }
    return delimiter.charAt(0);
  }
}
