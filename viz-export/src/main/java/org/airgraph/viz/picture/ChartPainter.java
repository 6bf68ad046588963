package org.airgraph.viz.picture;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.model.Value;
import org.airgraph.viz.graph.Colour;
import org.airgraph.viz.graph.Lettering;
import org.airgraph.viz.graph.Palette;
import org.airgraph.viz.layout.Box;
import org.airgraph.viz.picture.Canvas.Anchor;
import org.airgraph.viz.picture.Canvas.Stroke;
import org.airgraph.viz.table.Chart;

/** Draws a chart as wide as a page's text: headings, a legend, then level bars or lines. */
public final class ChartPainter implements Drawing {
  private static final int WIDTH = 680;
  private static final double MARGIN = 18;
  private static final double ROOM = WIDTH - 2 * MARGIN;
  private static final double ROW = 19;
  private static final double BAR = 16;
  private static final double GAP = 8;
  private static final double LINES_HEIGHT = 300;
  private static final double LONGEST_LABEL = 270;
  private static final int MOST_DOTS = 60;
  private static final Canvas.Type TITLE = new Canvas.Type(14, true, Painter.INK, false);
  private static final Canvas.Type PLAIN = new Canvas.Type(12, false, Painter.INK, false);
  private static final Canvas.Type FAINT = new Canvas.Type(11, false, Painter.FAINT_INK, false);
  private static final Stroke GRID = new Stroke(Palette.EXCLUDED, 0.7);
  private static final Stroke ZERO = new Stroke(Painter.FAINT_INK, 1);

  private final Chart chart;
  private final boolean bars;
  private final List<Colour> hues;
  private final List<String> title;
  private final List<String> subject;
  private final List<Box> keys = new ArrayList<>();
  private final Axis axis;
  private final Box plot;

  /** The {@code selection} goes under the title. */
  public ChartPainter(Chart chart, List<String> selection) {
    this.chart = chart;
    bars = chart.kind() == Chart.Kind.BAR;
    hues = Palette.hues(chart.series().size());
    title = Lettering.wrap(chart.title(), TITLE.size(), true, ROOM);
    subject = Lettering.wrap(String.join("; ", selection), FAINT.size(), false, ROOM);
    double top = placeKeys(MARGIN + ROW * (title.size() + subject.size())) + GAP;
    DoubleSummaryStatistics range =
        chart.series().stream()
            .flatMap(series -> series.amounts().values().stream())
            .mapToDouble(Value::number)
            .summaryStatistics();
    if (bars) {
      axis = Axis.covering(Math.min(0, range.getMin()), Math.max(0, range.getMax()));
      double left = MARGIN + widest(chart.categories().stream().map(Value::text)) + GAP;
      plot = new Box(left, top, WIDTH - MARGIN - 56, top + chart.categories().size() * band());
    } else {
      axis = Axis.covering(range.getMin(), range.getMax());
      double left = MARGIN + widest(axis.ticks().stream().map(Axis::text)) + GAP;
      plot = new Box(left, top, WIDTH - MARGIN, top + LINES_HEIGHT);
    }
  }

  /** Writes SVG, and leaves the stream open. */
  public void writeSvg(String provenance, OutputStream out) {
    SvgCanvas.write(this, chart.title(), provenance, out);
  }

  /** Writes PNG, and leaves the stream open. */
  public void writePng(String provenance, OutputStream out) throws IOException {
    PngCanvas.write(this, provenance, out);
  }

  /** Sets the legend in rows from {@code top}, and returns where it ends. */
  private double placeKeys(double top) {
    if (chart.series().size() == 1 && chart.title().startsWith(chart.series().get(0).name())) {
      return top;
    }
    double x = MARGIN;
    double y = top;
    for (Chart.Series series : chart.series()) {
      double width = BAR + widest(Stream.of(series.name()));
      if (x + width > WIDTH - MARGIN) {
        x = MARGIN;
        y += ROW;
      }
      keys.add(new Box(x, y + 4, x + 11, y + 15));
      x += width + 2 * GAP;
    }
    return y + ROW;
  }

  private static String label(String text) {
    return Lettering.fit(text, PLAIN.size(), false, LONGEST_LABEL);
  }

  private static double widest(Stream<String> texts) {
    return texts.mapToDouble(t -> Lettering.width(label(t), PLAIN.size(), false)).max().orElse(0);
  }

  private double band() {
    return chart.series().size() * BAR + GAP;
  }

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public int height() {
    return (int) Math.ceil(plot.bottom() + (bars ? 1 : 2) * ROW + MARGIN);
  }

  @Override
  public void paint(Canvas canvas) {
    canvas.group("legend", Map.of(), () -> paintHeadings(canvas));
    canvas.group("axis", Map.of(), () -> axis.ticks().forEach(tick -> paintTick(canvas, tick)));
    if (bars) {
      paintBars(canvas);
    } else {
      paintLines(canvas);
    }
  }

  private void paintHeadings(Canvas canvas) {
    double baseline = MARGIN - 5;
    for (String line : title) {
      baseline += ROW;
      canvas.text(line, MARGIN, baseline, Anchor.START, TITLE);
    }
    for (String line : subject) {
      baseline += ROW;
      canvas.text(line, MARGIN, baseline, Anchor.START, FAINT);
    }
    for (int index = 0; index < keys.size(); index++) {
      Box key = keys.get(index);
      String name = label(chart.series().get(index).name());
      canvas.box(key, hues.get(index));
      canvas.text(name, key.left() + BAR, key.bottom() - 1, Anchor.START, PLAIN);
    }
  }

  /** The x of an amount among bars, or its y among lines. */
  private double place(double amount) {
    return bars
        ? plot.left() + axis.share(amount) * plot.width()
        : plot.bottom() - axis.share(amount) * plot.height();
  }

  private void paintTick(Canvas canvas, BigDecimal tick) {
    double at = place(tick.doubleValue());
    Stroke stroke = tick.signum() == 0 ? ZERO : GRID;
    if (bars) {
      canvas.line(at, plot.top(), at, plot.bottom(), stroke);
      canvas.text(Axis.text(tick), at, plot.bottom() + BAR, Anchor.MIDDLE, FAINT);
    } else {
      canvas.line(plot.left(), at, plot.right(), at, stroke);
      canvas.text(Axis.text(tick), plot.left() - GAP, at + 4, Anchor.END, FAINT);
    }
  }

  private void paintBars(Canvas canvas) {
    double top = plot.top();
    for (Value category : chart.categories()) {
      canvas.text(
          label(category.text()), plot.left() - GAP, top + band() / 2 + 4, Anchor.END, PLAIN);
      for (int index = 0; index < chart.series().size(); index++) {
        Value amount = chart.series().get(index).amounts().get(category);
        if (amount != null) {
          double end = place(amount.number());
          double y = top + GAP / 2 + index * BAR;
          Box bar = new Box(Math.min(place(0), end), y, Math.max(place(0), end), y + BAR - 1);
          canvas.box(bar, hues.get(index));
          Canvas.Type type = new Canvas.Type(FAINT.size(), false, Painter.INK, true);
          canvas.text(rounded(amount), bar.right() + 4, y + BAR - 4.5, Anchor.START, type);
        }
      }
      top += band();
    }
  }

  /** A formatted amount as it is; any other to three digits, or to a whole number. */
  private static String rounded(Value amount) {
    if (!amount.text().matches("-?[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?")) {
      return amount.text();
    }
    BigDecimal number = BigDecimal.valueOf(amount.number());
    return Axis.text(
        Math.abs(amount.number()) >= 100
            ? number.setScale(0, RoundingMode.HALF_UP)
            : number.round(new MathContext(3)));
  }

  /** Numbers and dates stand at their true distances, and texts at even ones. */
  private void paintLines(Canvas canvas) {
    List<Value> categories = new ArrayList<>(chart.categories());
    boolean scaled = categories.stream().allMatch(value -> Double.isFinite(value.number()));
    if (scaled) {
      categories.sort(Comparator.comparingDouble(Value::number));
    }
    double[] steps =
        IntStream.range(0, categories.size())
            .mapToDouble(index -> scaled ? categories.get(index).number() : index)
            .toArray();
    double range = steps[steps.length - 1] - steps[0];
    double inset = Math.max(GAP, widest(categories.stream().map(Value::text)) / 2);
    double[] xs =
        Arrays.stream(steps)
            .map(step -> range > 0 ? (step - steps[0]) / range : 0.5)
            .map(share -> plot.left() + inset + share * (plot.width() - 2 * inset))
            .toArray();
    double free = 0;
    for (int index = 0; index < xs.length; index++) {
      if (xs[index] >= free) {
        String text = label(categories.get(index).text());
        canvas.line(xs[index], plot.bottom(), xs[index], plot.bottom() + 4, ZERO);
        canvas.text(text, xs[index], plot.bottom() + BAR, Anchor.MIDDLE, FAINT);
        free = xs[index] + 2 * inset + GAP;
      }
    }
    double middle = plot.left() + plot.width() / 2;
    canvas.text(label(chart.dimension()), middle, plot.bottom() + 2 * ROW, Anchor.MIDDLE, PLAIN);
    for (int index = 0; index < chart.series().size(); index++) {
      Map<Value, Value> amounts = chart.series().get(index).amounts();
      double[] ys =
          categories.stream()
              .map(amounts::get)
              .mapToDouble(amount -> amount == null ? Double.NaN : place(amount.number()))
              .toArray();
      Stroke stroke = new Stroke(hues.get(index), 1.8);
      canvas.group("series", Map.of(), () -> paintLine(canvas, xs, ys, stroke));
    }
  }

  /** The line breaks where y is not a number. */
  private static void paintLine(Canvas canvas, double[] xs, double[] ys, Stroke stroke) {
    for (int index = 0; index < xs.length; index++) {
      if (Double.isNaN(ys[index])) {
        continue;
      }
      boolean joined = index > 0 && !Double.isNaN(ys[index - 1]);
      if (joined) {
        canvas.line(xs[index - 1], ys[index - 1], xs[index], ys[index], stroke);
      }
      if (!joined || xs.length <= MOST_DOTS) {
        canvas.disc(xs[index], ys[index], 1.8, stroke.colour(), stroke);
      }
    }
  }
}
