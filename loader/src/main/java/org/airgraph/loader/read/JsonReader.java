package org.airgraph.loader.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.List;
import org.airgraph.loader.read.NestedTables.Place;
import org.airgraph.loader.table.ColumnBuilder;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Field.Kind;

/** Reads a JSON array of records, JSON Lines, or one object that holds arrays. */
final class JsonReader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private final Input input;
  private final JsonParser parser;

  private JsonReader(Input input, JsonParser parser) {
    this.input = input;
    this.parser = parser;
  }

  static List<EncodedTable> read(Input input) throws IOException {
    try (JsonParser parser = JSON.createParser(input.text())) {
      JsonReader reader = new JsonReader(input, parser);
      try {
        return reader.read();
      } catch (JsonProcessingException malformed) {
        throw reader.error("this is not valid JSON: " + JsonErrors.cause(malformed));
      }
    }
  }

  private List<EncodedTable> read() throws IOException {
    NestedTables tables = new NestedTables(input);
    int count = 0;
    boolean array = false;
    for (; parser.nextToken() != null; count++) {
      if (parser.isExpectedStartArrayToken()) {
        array = true;
        readElements(tables.root(), 1);
      } else {
        readValue(tables.root(), 1);
        tables.root().endRow();
      }
    }
    return tables.build(count == 1 && !array && !isLines());
  }

  /** In JSON Lines, one object is a record rather than an envelope. */
  private boolean isLines() {
    return List.of("jsonl", "ndjson").contains(Format.extension(input.file()));
  }

  private void readElements(Place elements, int depth) throws IOException {
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      readValue(elements, depth + 1);
      elements.endRow();
    }
  }

  private void readValue(Place place, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (depth > NestedTables.MAX_DEPTH) {
      throw error("it is nested deeper than the limit of " + NestedTables.MAX_DEPTH + " levels.");
    } else if (token == JsonToken.START_ARRAY) {
      readElements(place.elements(), depth);
    } else if (token == JsonToken.START_OBJECT) {
      for (String name; (name = parser.nextFieldName()) != null; ) {
        parser.nextToken();
        readValue(place.member(name), depth + 1);
      }
    } else {
      ColumnBuilder cell = place.cell();
      if (cell == null) {
        throw error("an object has the member '" + parser.currentName() + "' twice.");
      } else if (token != JsonToken.VALUE_NULL) {
        cell.addText(parser.getText());
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
          cell.declare(Kind.DECIMAL);
        }
      }
    }
  }

  private BadInputException error(String problem) {
    return Input.error(input.source(), parser.currentLocation().getLineNr(), problem);
  }
}
