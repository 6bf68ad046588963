package org.airgraph.explorer.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.cube.Cell;
import org.airgraph.cube.Cube;
import org.airgraph.cube.CubeResult;
import org.airgraph.cube.Dimension;
import org.airgraph.cube.Measure;
import org.airgraph.explorer.rpc.Json;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Codes;
import org.airgraph.model.Lazy;
import org.airgraph.model.RoleField;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.State;

/** Measures by dimensions, as a straight table. */
final class HyperCube extends Component {
  private static final int MAX_COLUMNS = 1000;

  /** The function that applies each type of {@code qNumFormat}. */
  private static final Map<String, String> FORMATTERS =
      Map.of(
          "I",
          "Num",
          "R",
          "Num",
          "F",
          "Num",
          "M",
          "Money",
          "D",
          "Date",
          "T",
          "Time",
          "TS",
          "Timestamp",
          "IV",
          "Interval");

  private Lazy<CubeResult> result = Lazy.evictable(this::compute);

  HyperCube(Selections selections, JsonNode definition, String state) {
    super(selections, definition, state);
  }

  @Override
  void forget() {
    result = Lazy.evictable(this::compute);
  }

  CubeResult result() {
    return result.get();
  }

  private JsonNode dimensions() {
    return definition.path("qDimensions");
  }

  private JsonNode measures() {
    return definition.path("qMeasures");
  }

  private int width() {
    return dimensions().size() + measures().size();
  }

  private CubeResult compute() {
    if (!Set.of("S", "DATA_MODE_STRAIGHT").contains(definition.path("qMode").asText("S"))) {
      throw new BadInputException("Only straight tables are computed. Set qMode to 'S'.");
    }
    if (width() > MAX_COLUMNS) {
      throw new BadInputException("A cube may have " + MAX_COLUMNS + " columns.");
    }
    Cube cube = selections.cube(state);
    for (JsonNode dimension : dimensions()) {
      JsonNode inline = dimension.path("qDef");
      boolean withoutNull = dimension.path("qNullSuppression").asBoolean();
      cube = cube.by(new Dimension(source(inline), title(inline), withoutNull, order(inline)));
    }
    for (JsonNode measure : measures()) {
      cube = cube.measure(measure(measure));
    }
    if (definition.path("qSuppressZero").asBoolean()) {
      cube = cube.suppressZeros();
    }
    if (definition.path("qSuppressMissing").asBoolean()) {
      cube = cube.suppressMissing();
    }
    return cube.sortByColumns(sortColumns()).compute();
  }

  private static Measure measure(JsonNode measure) {
    JsonNode inline = measure.path("qDef");
    String expression = inline.path("qDef").asText();
    String label = inline.path("qLabel").asText();
    String formatter = FORMATTERS.get(inline.path("qNumFormat").path("qType").asText());
    String pattern = inline.path("qNumFormat").path("qFmt").asText();
    String formatted =
        formatter == null || pattern.isEmpty()
            ? expression
            // The line break ends a comment at the end of the expression.
            : "%s(%s\n, '%s')"
                .formatted(
                    formatter, expression.replaceFirst("^\\s*=", ""), pattern.replace("'", "''"));
    return new Measure(
        formatted, label.isEmpty() ? expression : label, SortCriteria.of(measure.path("qSortBy")));
  }

  /** The columns that the client named, then the others. */
  private int[] sortColumns() {
    IntStream named =
        definition.path("qInterColumnSortOrder").valueStream().mapToInt(JsonNode::asInt);
    return IntStream.concat(
            named.filter(column -> column >= 0 && column < width()), IntStream.range(0, width()))
        .distinct()
        .toArray();
  }

  @Override
  List<RoleField> fields() {
    return IntStream.range(0, dimensions().size())
        .mapToObj(this::field)
        .flatMap(Optional::stream)
        .toList();
  }

  Optional<RoleField> field(int dimension) {
    return dimension < dimensions().size() ? result().field(dimension) : Optional.empty();
  }

  @Override
  ObjectNode describe() {
    CubeResult cube = result();
    ObjectNode layout = sized(width(), cube.size()).put("qMode", "S");
    layout.set(
        "qNotes", Json.array(Stream.concat(cube.warnings().stream(), cube.notes().stream())));
    ArrayNode dimensionInfo = layout.putArray("qDimensionInfo");
    for (int column = 0; column < cube.dimensionCount(); column++) {
      String title = cube.columns().get(column);
      dimensionInfo.add(
          cube.field(column)
              .map(field -> Cells.dimensionInfo(title, view(field), isLocked(field)))
              .orElseGet(
                  () -> Json.object().put("qFallbackTitle", title).put("qIsCalculated", true)));
    }
    ArrayNode measureInfo = layout.putArray("qMeasureInfo");
    for (int column = cube.dimensionCount(); column < width(); column++) {
      measureInfo.add(measureInfo(cube, column));
    }
    Arrays.stream(sortColumns()).forEach(layout.putArray("qEffectiveInterColumnSortOrder")::add);
    ArrayNode totals = layout.putArray("qGrandTotalRow");
    cube.totals().forEach(total -> totals.add(Cells.total(total.value())));
    return layout.set("qWarnings", Json.array(cube.warnings().stream()));
  }

  private ObjectNode measureInfo(CubeResult cube, int column) {
    DoubleSummaryStatistics range =
        IntStream.range(0, cube.size())
            .mapToDouble(row -> cube.cell(row, column).number())
            .filter(number -> !Double.isNaN(number))
            .summaryStatistics();
    JsonNode format =
        measures().path(column - cube.dimensionCount()).path("qDef").path("qNumFormat");
    return Json.object()
        .put("qFallbackTitle", cube.columns().get(column))
        .put("qMin", range.getCount() == 0 ? Double.NaN : range.getMin())
        .put("qMax", range.getCount() == 0 ? Double.NaN : range.getMax())
        .set("qNumFormat", format.isObject() ? format : Json.object().put("qType", "U"));
  }

  private FieldView view(RoleField field) {
    return selections.view(state, field);
  }

  @Override
  ArrayNode read(JsonNode wanted) {
    CubeResult cube = result();
    Map<RoleField, FieldView> views = new HashMap<>();
    Pages.CellSource cells =
        (row, column) -> {
          Cell cell = cube.cell(row, column);
          if (column >= cube.dimensionCount()) {
            return Cells.measure(cell.value());
          }
          if (cell.atom() == Codes.NULL) {
            return Cells.calculated(cell.value());
          }
          RoleField field = cube.field(column).orElseThrow();
          State is = views.computeIfAbsent(field, this::view).state(cell.atom());
          return Cells.atom(selections.snapshot().graph().dictionary(field.field()), cell.atom())
              .put("qState", Cells.letters(is, isLocked(field)));
        };
    return Pages.read(wanted, width(), cube.size(), (top, bottom) -> cells);
  }

  boolean select(int dimension, int[] elements, boolean toggle) {
    return field(dimension)
        .map(field -> selections.pick(state, field, elements, toggle, false))
        .orElse(false);
  }
}
