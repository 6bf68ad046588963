package org.airgraph.explorer.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.airgraph.explorer.app.Snapshot;
import org.airgraph.explorer.objects.Selections;
import org.airgraph.explorer.rpc.ErrorCode;
import org.airgraph.explorer.rpc.Json;
import org.airgraph.model.BadInputException;
import org.airgraph.viz.Export;
import org.airgraph.viz.ExportOptions;
import org.airgraph.viz.GraphFormat;
import org.airgraph.viz.layout.Figure;
import org.airgraph.viz.table.Chart;
import org.airgraph.viz.table.Sheet;

/** Draws the default state's selection or the model, for the page and as files. */
final class Pictures {
  private static final int MAX_NODES = 20_000;

  private Pictures() {}

  static ObjectNode graph(Selections selections, JsonNode options) {
    Snapshot data = selections.snapshot();
    Figure figure =
        isModel(options)
            ? Export.modelPicture(data.graph(), data.provenance())
            : Export.picture(selections.session().selection(), options(options), data.provenance());
    ByteArrayOutputStream svg = new ByteArrayOutputStream();
    try {
      GraphFormat.SVG.write(figure, svg);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return Json.of("notes", figure.graph().legend().notes())
        .put("nodes", figure.graph().nodes().size())
        .put("svg", svg.toString(StandardCharsets.UTF_8));
  }

  static void save(Selections selections, JsonNode options, Path file) {
    Snapshot data = selections.snapshot();
    if (isModel(options)) {
      Export.model(data.graph(), data.provenance(), file);
    } else {
      Export.selection(selections.session().selection(), options(options), data.provenance(), file);
    }
  }

  /** Draws a cube as the kind of chart that the page names. */
  static void saveChart(Selections selections, Sheet cube, int dimensions, String kind, Path file) {
    Chart chart =
        Chart.of(kind.equals("line") ? Chart.Kind.LINE : Chart.Kind.BAR, cube, dimensions);
    Export.chart(
        chart,
        selections.session().selection(),
        List.of(),
        selections.snapshot().provenance(),
        file);
  }

  private static boolean isModel(JsonNode options) {
    return options.path("model").asBoolean();
  }

  private static ExportOptions options(JsonNode given) {
    ExportOptions standard = ExportOptions.DEFAULT;
    int maxNodes = given.path("maxNodes").asInt(standard.maxNodes());
    if (maxNodes > MAX_NODES) {
      throw ErrorCode.TOO_LARGE.because("maxNodes may be up to " + MAX_NODES + ".");
    }
    return new ExportOptions(
        Json.texts(given.path("tables")),
        Json.texts(given.path("fields")),
        given.path("outline").asBoolean(),
        given.path("sharedOnly").asBoolean(),
        given.path("excluded").asBoolean(),
        labels(given.path("labels").asText(standard.labels().name())),
        given.path("colourBy").asText(standard.colourBy()),
        maxNodes,
        null);
  }

  private static ExportOptions.Labels labels(String name) {
    return Stream.of(ExportOptions.Labels.values())
        .filter(labels -> labels.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("labels must be values, ids or both, not '" + name + "'."));
  }
}
