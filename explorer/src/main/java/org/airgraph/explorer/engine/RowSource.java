package org.airgraph.explorer.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.airgraph.explorer.objects.Cells;
import org.airgraph.explorer.objects.Pages;
import org.airgraph.explorer.rpc.Json;
import org.airgraph.join.Relation;
import org.airgraph.model.AirId;
import org.airgraph.model.Cancellation;
import org.airgraph.model.Codes;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Schema;
import org.airgraph.model.Value;
import org.airgraph.ops.Selection;
import org.airgraph.viz.table.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * The possible records of a table, or a derived relation, as the codes of atoms.
 *
 * @param role the table, or null for a relation
 */
record RowSource(Selection selection, @Nullable Role role, List<RoleField> fields) {
  /** From {@code {table}} or {@code {fields}}. */
  static RowSource of(JsonNode source, Selection selection) {
    Schema schema = selection.schema();
    if (!source.has("table")) {
      return new RowSource(
          selection, null, Json.texts(source.path("fields")).stream().map(schema::field).toList());
    }
    Role role = schema.role(source.get("table").asText());
    return new RowSource(
        selection,
        role,
        role.table().columns().stream().map(column -> schema.fieldOf(role, column)).toList());
  }

  private List<String> columns() {
    return role != null
        ? selection.table(role).columns()
        : fields.stream().map(RoleField::name).toList();
  }

  /** Each row's codes from some position on; a record's instance follows them. */
  private Stream<int[]> codes(int top) {
    if (role == null) {
      return Relation.of(selection, fields).codes().skip(top);
    }
    List<Codes> columns = role.table().columns().stream().map(selection.graph()::codes).toList();
    return selection.records(role).stream()
        .skip(top)
        .mapToObj(
            record -> {
              Cancellation.check();
              int[] row = new int[columns.size() + 1];
              Arrays.setAll(
                  row,
                  column -> column < columns.size() ? columns.get(column).get(record) : record);
              return row;
            });
  }

  private List<Dictionary> dictionaries() {
    return fields.stream().map(field -> selection.graph().dictionary(field.field())).toList();
  }

  ObjectNode page(int top, int height) {
    Pages.checkSize((long) height * fields.size());
    // One row more tells whether a relation ends here.
    List<int[]> found = codes(top).limit(height + 1L).toList();
    ObjectNode page = Json.of("columns", columns());
    page.set("fields", Json.array(fields.stream().map(RoleField::name)));
    if (role != null) {
      page.put("total", selection.table(role).count());
    } else if (found.size() <= height) {
      page.put("total", found.isEmpty() ? codes(0).count() : (long) top + found.size());
    } else {
      page.putNull("total");
    }
    List<Dictionary> dictionaries = dictionaries();
    ArrayNode rows = page.putArray("rows");
    for (int[] codes : found.subList(0, Math.min(height, found.size()))) {
      ObjectNode row = rows.addObject();
      if (role != null) {
        row.put("id", new AirId(role.table().type(), codes[fields.size()]).toString());
      }
      ArrayNode cells = row.putArray("cells");
      for (int column = 0; column < fields.size(); column++) {
        cells.add(Cells.atom(dictionaries.get(column), codes[column]));
      }
    }
    return page;
  }

  Sheet sheet() {
    List<Dictionary> dictionaries = dictionaries();
    return new Sheet(
        role != null ? role.name() : "relation",
        columns(),
        () -> codes(0).map(codes -> values(codes, dictionaries)).iterator());
  }

  private static List<@Nullable Value> values(int[] codes, List<Dictionary> dictionaries) {
    List<@Nullable Value> values = new ArrayList<>();
    for (int column = 0; column < dictionaries.size(); column++) {
      values.add(
          codes[column] == Codes.NULL ? null : dictionaries.get(column).value(codes[column]));
    }
    return values;
  }
}
