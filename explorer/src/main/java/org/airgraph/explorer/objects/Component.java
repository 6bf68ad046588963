package org.airgraph.explorer.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.airgraph.cube.Order;
import org.airgraph.explorer.rpc.ErrorCode;
import org.airgraph.explorer.rpc.Json;
import org.airgraph.model.BadInputException;
import org.airgraph.model.RoleField;

/** A list or a cube inside a generic object. */
abstract class Component {
  final Selections selections;
  final JsonNode definition;
  final String state;

  Component(Selections selections, JsonNode definition, String state) {
    this.selections = selections;
    this.definition = definition;
    this.state = state;
  }

  /** The layout without its pages. A bad definition is a {@link BadInputException}. */
  abstract ObjectNode describe();

  abstract ArrayNode read(JsonNode wanted);

  final ArrayNode pages(JsonNode wanted) {
    selections.markShown();
    return read(wanted);
  }

  /** The fields that it shows, in which a client can select through it. */
  abstract List<RoleField> fields();

  /** Drops what was computed under the former selections. */
  abstract void forget();

  final ObjectNode layout() {
    try {
      ObjectNode layout = describe().put("qStateName", state);
      return layout.set("qDataPages", pages(definition.path("qInitialDataFetch")));
    } catch (BadInputException mistake) {
      ObjectNode layout = sized(0, 0);
      layout.putArray("qDataPages");
      layout
          .putObject("qError")
          .put("qErrorCode", ErrorCode.BAD_DEFINITION.number())
          .put("qExtendedMessage", mistake.getMessage());
      return layout;
    }
  }

  static ObjectNode sized(int columns, int rows) {
    return Json.of("qSize", Json.object().put("qcx", columns).put("qcy", rows));
  }

  /** A field's name or an expression, from a dimension's {@code qDef}. */
  static String source(JsonNode dimension) {
    return dimension.path("qFieldDefs").path(0).asText();
  }

  static String title(JsonNode dimension) {
    String label = dimension.path("qFieldLabels").path(0).asText();
    return label.isEmpty() ? source(dimension) : label;
  }

  static List<Order> order(JsonNode dimension) {
    return SortCriteria.of(dimension.path("qSortCriterias").path(0));
  }

  final boolean isLocked(RoleField field) {
    return selections.state(state).isLocked(field.name());
  }
}
