package org.airgraph.viz.graph;

import java.util.List;

/**
 * What a reader needs beside the graph.
 *
 * @param heading what is drawn: the selection line by line, or another subject
 * @param notes what was folded or left out
 */
public record Legend(
    String title, List<String> heading, List<Section> sections, List<String> notes) {
  /** Entries under one title. */
  public record Section(String title, List<Entry> entries) {}

  /** A sample and its meaning, with a count or another remark set at the right. */
  public record Entry(
      Sample sample, Colour colour, String monogram, String text, String remark, Dash dash) {
    public Entry(Sample sample, Colour colour, String monogram, String text, String remark) {
      this(sample, colour, monogram, text, remark, Dash.SOLID);
    }

    /** An entry for a line. */
    public Entry(Dash dash, String text) {
      this(Sample.LINE, Palette.NEUTRAL.darker(0.3), "", text, "", dash);
    }
  }

  /** The shape that an entry explains. */
  public enum Sample {
    LARGE_DISC,
    SMALL_DISC,
    RINGED_DISC,
    STACKED_DISC,
    LINE
  }
}
