package org.airgraph.orient;

import static com.orientechnologies.orient.core.serialization.serializer.record.binary.OVarIntSerializer.readAsInteger;
import static com.orientechnologies.orient.core.serialization.serializer.record.binary.OVarIntSerializer.readAsLong;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.orientechnologies.orient.core.serialization.serializer.record.binary.BytesContainer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.airgraph.model.AirGraphException;
import org.jspecify.annotations.Nullable;

/**
 * A record of any class, split into values that stay in the format of {@link RecordOutput}.
 * OrientDB's own documents cannot be used without starting it.
 */
final class RawDocument {
  private static final byte STRING_TYPE = 7;

  /** The properties that the schema declares, which records name by number. */
  record Declared(Map<Integer, String> names, Map<String, Integer> ids) {
    static final Declared NONE = new Declared(Map.of(), Map.of());

    /** Reads them from the record that holds OrientDB's schema. */
    static Declared in(byte[] schemaRecord) {
      Declared declared = new Declared(new HashMap<>(), new HashMap<>());
      for (RawDocument property : parse(schemaRecord, NONE).documents("globalProperties")) {
        int id = (int) property.number("id");
        // We declare none without a type, whose values are described in another way.
        if (!property.text("type").equals("ANY")) {
          declared.names.put(id, property.text("name"));
          declared.ids.putIfAbsent(property.text("name"), id);
        }
      }
      return declared;
    }
  }

  /** A value, under a property's number or else under its name and a type. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and its array is never changed.
  private record Entry(@Nullable Integer id, byte type, byte[] value) {}

  private final Declared declared;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  RawDocument(Declared declared) {
    this.declared = declared;
  }

  static RawDocument parse(byte[] record, Declared declared) {
    if (record.length == 0 || record[0] != RecordOutput.VERSION) {
      throw new EditedException("The graph has a record in an unknown format.");
    }
    return new RawDocument(declared).read(new BytesContainer(record, Byte.BYTES));
  }

  /** Reads a header and its values, and moves past them. */
  private RawDocument read(BytesContainer input) {
    int headerLength = readAsInteger(input);
    BytesContainer header = input.copy();
    int headerEnd = input.skip(headerLength).offset;
    while (header.offset < headerEnd) {
      int property = readAsInteger(header);
      if (property < 0) {
        String name = declared.names.get(-1 - property);
        if (name == null) {
          throw new EditedException("The graph has a property that airgraph did not write.");
        }
        entries.put(name, new Entry(-1 - property, (byte) 0, take(input, readAsInteger(header))));
      } else {
        String name = new String(take(header, property), UTF_8);
        byte[] value = take(input, readAsInteger(header));
        entries.put(name, new Entry(null, header.bytes[header.offset++], value));
      }
    }
    return this;
  }

  private static byte[] take(BytesContainer input, int length) {
    return Arrays.copyOfRange(input.bytes, input.offset, input.skip(length).offset);
  }

  private static byte[] readSized(BytesContainer input) {
    return take(input, readAsInteger(input));
  }

  /** A cursor at the start of a value; null if the record has none. */
  @Nullable BytesContainer get(String name) {
    Entry entry = entries.get(name);
    return entry == null || entry.value.length == 0 ? null : new BytesContainer(entry.value);
  }

  private BytesContainer require(String name) {
    BytesContainer value = get(name);
    if (value == null) {
      throw new AirGraphException("The graph's model is damaged: it has no " + name + ".");
    }
    return value;
  }

  long number(String name) {
    return readAsLong(require(name));
  }

  byte[] binary(String name) {
    return readSized(require(name));
  }

  String text(String name) {
    return new String(binary(name), UTF_8);
  }

  List<String> texts(String name) {
    return items(name, input -> new String(readSized(input), UTF_8));
  }

  List<RawDocument> documents(String name) {
    return items(
        name,
        input -> {
          // The name of its class.
          readSized(input);
          return new RawDocument(declared).read(input);
        });
  }

  /** A list or set has its size and a type, and then each item after a type of its own. */
  private <T> List<T> items(String name, Function<BytesContainer, T> reader) {
    BytesContainer input = require(name);
    int count = readAsInteger(input);
    input.skip(Byte.BYTES);
    List<T> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(reader.apply(input.skip(Byte.BYTES)));
    }
    return items;
  }

  Map<String, String> textMap(String name) {
    BytesContainer input = require(name);
    Map<String, String> map = new HashMap<>();
    for (int left = readAsInteger(input); left > 0; left--) {
      String key = new String(readSized(input.skip(Byte.BYTES)), UTF_8);
      map.put(key, new String(readSized(input.skip(Byte.BYTES)), UTF_8));
    }
    return map;
  }

  /** Sets a declared property. */
  void set(String name, RecordOutput value) {
    Integer id = declared.ids.get(name);
    if (id == null) {
      throw new EditedException("The property " + name + " is missing from the graph.");
    }
    entries.put(name, new Entry(id, (byte) 0, value.toArray()));
  }

  /** Replaces a value by one of the same type. */
  void replace(String name, RecordOutput value) {
    Entry old = Objects.requireNonNull(entries.get(name));
    entries.put(name, new Entry(old.id, old.type, value.toArray()));
  }

  void replace(String name, Map<String, String> map) {
    RecordOutput value = new RecordOutput().putVarint(map.size());
    map.forEach(
        (key, text) -> {
          value.put(STRING_TYPE).putSized(key.getBytes(UTF_8));
          value.put(STRING_TYPE).putSized(text.getBytes(UTF_8));
        });
    replace(name, value);
  }

  void remove(String name) {
    entries.remove(name);
  }

  byte[] toRecord() {
    RecordOutput header = new RecordOutput();
    RecordOutput values = new RecordOutput();
    entries.forEach(
        (name, entry) -> {
          if (entry.id == null) {
            header.putSized(name.getBytes(UTF_8)).putVarint(entry.value.length).put(entry.type);
          } else {
            header.putProperty(entry.id, entry.value.length);
          }
          values.put(entry.value, entry.value.length);
        });
    return new RecordOutput().putRecord(header, values).toArray();
  }
}
