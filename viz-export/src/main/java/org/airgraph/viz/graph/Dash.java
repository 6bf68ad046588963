package org.airgraph.viz.graph;

import java.util.List;

/** The pattern of a line. Links that lead to different roles have different ones. */
public enum Dash {
  SOLID,
  DASHED,
  DOTTED,
  DASH_DOT;

  /** The pattern for the links of the n-th column that leads to a role; they repeat after three. */
  public static Dash ofRole(int index) {
    return values()[1 + index % (values().length - 1)];
  }

  /** The lengths of strokes and gaps in turn, in pixels; none for a solid line. */
  public List<Integer> lengths() {
    return switch (this) {
      case SOLID -> List.of();
      case DASHED -> List.of(8, 4);
      case DOTTED -> List.of(2, 3);
      case DASH_DOT -> List.of(9, 3, 2, 3);
    };
  }
}
