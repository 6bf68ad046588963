package org.airgraph.viz;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.airgraph.model.AirId;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Dataset;
import org.airgraph.model.Hypergraph;
import org.airgraph.ops.Selection;
import org.airgraph.viz.graph.Lettering;
import org.airgraph.viz.graph.StyledGraph;
import org.airgraph.viz.io.OutputFile;
import org.airgraph.viz.layout.Figure;
import org.airgraph.viz.layout.Layout;
import org.airgraph.viz.picture.ChartPainter;
import org.airgraph.viz.table.Chart;

/**
 * Draws a selection, a neighbourhood, the model or a chart. The methods that take a path write the
 * file whole or not at all, and return notes for the user on what was folded or replaced. The same
 * data and options give the same bytes.
 */
public final class Export {
  private Export() {}

  /** Writes the records that a selection leaves, with their atoms; of a clear one, all. */
  public static List<String> selection(
      Selection selection, ExportOptions options, Provenance provenance, Path file) {
    return write(Extent.of(selection), options, provenance, file);
  }

  /** Writes all that lies within {@code depth} links of a record or an atom. */
  public static List<String> neighbourhood(
      Hypergraph graph,
      AirId centre,
      int depth,
      ExportOptions options,
      Provenance provenance,
      Path file) {
    return write(Extent.around(graph, centre, depth, options), options, provenance, file);
  }

  /** Writes the tables, roles and fields, and which holds which. */
  public static List<String> model(Dataset data, Provenance provenance, Path file) {
    GraphFormat format = GraphFormat.of(file);
    return write(modelPicture(data, provenance), format, file);
  }

  /**
   * Writes a chart as SVG or PNG.
   *
   * @param options how its numbers were computed under the selection, for the record
   */
  public static List<String> chart(
      Chart chart, Selection selection, List<String> options, Provenance provenance, Path file) {
    if (!isChartFile(file)) {
      throw new BadInputException("A chart is a .svg or .png file, and " + file + " is neither.");
    }
    List<String> subject = selection.describe();
    String facts = Figure.text(provenance.facts(selection.graph().schema(), subject, options));
    ChartPainter painter = new ChartPainter(chart, subject);
    OutputFile.write(
        file,
        GraphFormat.of(file) == GraphFormat.SVG
            ? out -> painter.writeSvg(facts, out)
            : out -> painter.writePng(facts, out));
    return chart.notes();
  }

  /** Whether the file's extension names a format of {@link #chart}. */
  public static boolean isChartFile(Path file) {
    return OutputFile.hasExtension(file, "svg") || OutputFile.hasExtension(file, "png");
  }

  /** The picture of the model, for {@link GraphFormat#write} on a stream. */
  public static Figure modelPicture(Dataset data, Provenance provenance) {
    StyledGraph graph = ModelGraph.of(data);
    Map<String, List<String>> facts = provenance.facts(data.schema(), List.of(), List.of());
    return arranged(graph, Layout.MAX_LABELLED, facts);
  }

  /** The picture of a selection, folded as needed, for {@link GraphFormat#write} on a stream. */
  public static Figure picture(Selection selection, ExportOptions options, Provenance provenance) {
    return figure(Extent.of(selection), options, provenance, true);
  }

  private static List<String> write(
      Extent extent, ExportOptions options, Provenance provenance, Path file) {
    GraphFormat format = options.format() == null ? GraphFormat.of(file) : options.format();
    return write(figure(extent, options, provenance, format.isPicture()), format, file);
  }

  private static Figure figure(
      Extent extent, ExportOptions options, Provenance provenance, boolean picture) {
    ColumnTraits traits = new ColumnTraits(extent, options);
    Subgraph subgraph =
        picture
            ? Folding.fit(extent, traits, options, Part.pictured(extent, traits, options))
            : new Subgraph(extent, traits, options, Part.chosen(extent, traits, options));
    StyledGraph graph = new Styling(extent, traits, options, subgraph).graph();
    return arranged(
        graph,
        picture
            ? Layout.MAX_LABELLED
            : Math.max(options.maxNodes(), ExportOptions.DEFAULT.maxNodes()),
        provenance.facts(extent.schema(), extent.subject(), options.describe()));
  }

  private static Figure arranged(
      StyledGraph graph, int mostLabelled, Map<String, List<String>> facts) {
    boolean small = graph.nodes().size() <= mostLabelled;
    return new Figure(graph, small ? Layout.labelled(graph) : Layout.unlabelled(graph), facts);
  }

  private static List<String> write(Figure figure, GraphFormat format, Path file) {
    List<String> notes = new ArrayList<>(figure.graph().legend().notes());
    OutputFile.write(
        file,
        out -> {
          long replaced = format.write(figure, out);
          if (replaced > 0) {
            notes.add(
                "Replaced "
                    + Lettering.counted(replaced, "character")
                    + " that this format cannot hold with U+FFFD; .cyjs and .hif keep them.");
          }
        });
    return notes;
  }
}
