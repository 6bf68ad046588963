package org.airgraph.cli;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.airgraph.loader.LoadOptions;
import org.airgraph.model.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a file's text becomes values. */
final class ReadingOptions {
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

  /** The options with those that were given put in. */
  LoadOptions applyTo(LoadOptions options) {
    options = nullMarkers.isEmpty() ? options : options.withNullMarkers(nullMarkers);
    options = encoding == null ? options : options.withEncoding(charset(encoding));
    options = delimiter == null ? options : options.withDelimiter(character(delimiter));
    options = dateOrder == null ? options : options.withDateOrder(dateOrder);
    options = headerRow == null ? options : options.withHeaderRow(headerRow);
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
