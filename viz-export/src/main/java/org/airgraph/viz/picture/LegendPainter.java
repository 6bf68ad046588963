package org.airgraph.viz.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.airgraph.viz.graph.Legend;
import org.airgraph.viz.graph.Lettering;
import org.airgraph.viz.graph.Node;
import org.airgraph.viz.graph.Palette;

/** Sets a legend as a column, with a rule between it and the graph. */
final class LegendPainter {
  private static final double LEFT = 20;
  private static final double INDENT = 30;
  private static final double NARROWEST = 170;
  private static final double WIDEST = 280;
  private static final int MOST_HEADING_LINES = 6;
  private static final Canvas.Type HEADING = new Canvas.Type(16, true, Painter.INK, false);
  private static final Canvas.Type TITLE = new Canvas.Type(11.5, true, Painter.FAINT_INK, false);
  private static final Canvas.Type ENTRY = new Canvas.Type(13, false, Painter.INK, false);
  private static final Canvas.Type NOTE = new Canvas.Type(11.5, false, Painter.FAINT_INK, false);

  private final List<Consumer<Canvas>> shapes = new ArrayList<>();
  private final double room;
  private double bottom = 14;

  LegendPainter(Legend legend) {
    double widest =
        legend.sections().stream()
            .flatMap(section -> section.entries().stream())
            .mapToDouble(
                entry -> INDENT + width(entry.text(), ENTRY) + 14 + width(entry.remark(), NOTE))
            .max()
            .orElse(0);
    room = Math.ceil(Math.max(NARROWEST, Math.min(WIDEST, widest)));
    boolean headed = !legend.heading().isEmpty();
    addLine(legend.title(), headed ? TITLE : HEADING);
    for (String heading : legend.heading()) {
      List<String> lines = Lettering.wrap(heading, HEADING.size(), true, room);
      lines.stream().limit(MOST_HEADING_LINES).forEach(line -> addLine(line, HEADING));
      if (lines.size() > MOST_HEADING_LINES) {
        addLine("…", HEADING);
      }
    }
    for (Legend.Section section : legend.sections()) {
      bottom += 18;
      addLine(Lettering.fit(section.title(), TITLE.size(), true, room), TITLE);
      bottom += 6;
      section.entries().forEach(this::addEntry);
    }
    bottom += 8;
    for (String note : legend.notes()) {
      bottom += 6;
      Lettering.wrap(note, NOTE.size(), false, room).forEach(line -> addLine(line, NOTE));
    }
  }

  double width() {
    return LEFT + room + LEFT;
  }

  double height() {
    return bottom + LEFT;
  }

  void paint(Canvas canvas, double pageHeight) {
    shapes.forEach(shape -> shape.accept(canvas));
    canvas.line(width(), LEFT, width(), pageHeight - LEFT, new Canvas.Stroke(Palette.EXCLUDED, 1));
  }

  private void addLine(String text, Canvas.Type type) {
    bottom += type.size() * 1.3;
    double baseline = bottom;
    shapes.add(canvas -> canvas.text(text, LEFT, baseline, Canvas.Anchor.START, type));
  }

  private void addEntry(Legend.Entry entry) {
    double middle = bottom + 12.5;
    bottom += 25;
    double textRoom = room - INDENT - width(entry.remark(), NOTE) - 8;
    String text = Lettering.fit(entry.text(), ENTRY.size(), false, textRoom);
    shapes.add(
        canvas -> {
          paintSample(canvas, entry, LEFT + 11, middle);
          canvas.text(text, LEFT + INDENT, middle + 4.5, Canvas.Anchor.START, ENTRY);
          if (!entry.remark().isEmpty()) {
            canvas.text(entry.remark(), LEFT + room, middle + 4.5, Canvas.Anchor.END, NOTE);
          }
        });
  }

  private static void paintSample(Canvas canvas, Legend.Entry entry, double x, double y) {
    Legend.Sample sample = entry.sample();
    if (sample == Legend.Sample.LINE) {
      canvas.line(x - 11, y, x + 11, y, new Canvas.Stroke(entry.colour(), 1.7, entry.dash()));
      return;
    }
    double radius =
        switch (sample) {
          case LARGE_DISC -> 11;
          case STACKED_DISC -> 8;
          default -> 5;
        };
    Node.Look look = new Node.Look(entry.colour(), radius, entry.monogram(), "", Node.Voice.SILENT);
    Painter.paintDisc(
        canvas,
        x,
        y,
        look,
        sample == Legend.Sample.RINGED_DISC,
        sample == Legend.Sample.STACKED_DISC);
  }

  private static double width(String text, Canvas.Type type) {
    return Lettering.width(text, type.size(), type.bold());
  }
}
