package org.airgraph.loader.link;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadOptions.DateOrder;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Names;

/** The options on how to read files, as the model file keeps them. */
final class ReadingSettings {
  private static final String ENCODING = "encoding";
  private static final String DELIMITER = "delimiter";
  private static final String HEADER_ROW = "header-row";
  private static final String DATE_ORDER = "date-order";
  private static final String DECIMAL = "decimal";

  private ReadingSettings() {}

  static Map<String, String> of(LoadOptions options) {
    Map<String, String> settings = new LinkedHashMap<>();
    options.encoding().ifPresent(value -> settings.put(ENCODING, value.name()));
    options.delimiter().ifPresent(value -> settings.put(DELIMITER, value.toString()));
    options.headerRow().ifPresent(value -> settings.put(HEADER_ROW, value.toString()));
    options
        .dateOrder()
        .ifPresent(value -> settings.put(DATE_ORDER, value.name().toLowerCase(Locale.ROOT)));
    options.decimalMark().ifPresent(value -> settings.put(DECIMAL, value.toString()));
    return settings;
  }

  /** The options with those of the settings that they leave open. */
  static LoadOptions addTo(LoadOptions options, Map<String, String> settings) {
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.putAll(of(options));
    LoadOptions result = options;
    for (Map.Entry<String, String> setting : all.entrySet()) {
      try {
        result = with(result, setting.getKey(), setting.getValue());
      } catch (IllegalArgumentException unusable) {
        throw new BadInputException(
            "The model file's %s cannot be '%s'.".formatted(setting.getKey(), setting.getValue()),
            unusable);
      }
    }
    return result;
  }

  private static LoadOptions with(LoadOptions options, String name, String value) {
    return switch (name) {
      case ENCODING -> options.withEncoding(Charset.forName(value));
      case DELIMITER -> options.withDelimiter(character(value));
      case HEADER_ROW -> options.withHeaderRow(Integer.parseInt(value));
      case DATE_ORDER -> options.withDateOrder(DateOrder.valueOf(value.toUpperCase(Locale.ROOT)));
      case DECIMAL -> options.withDecimalMark(character(value));
      default ->
          throw Names.unknown(
              "setting in the model file",
              name,
              List.of(ENCODING, DELIMITER, HEADER_ROW, DATE_ORDER, DECIMAL));
    };
  }

  private static char character(String value) {
    if (value.length() != 1) {
      throw new IllegalArgumentException("Not one character: " + value);
    }
    return value.charAt(0);
  }
}
