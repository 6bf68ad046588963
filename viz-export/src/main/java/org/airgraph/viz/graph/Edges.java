package org.airgraph.viz.graph;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The links of a styled graph, each from a hyperedge to a member, in a few bytes apiece. */
public final class Edges {
  /**
   * What links of one column share.
   *
   * @param key whether the column associates tables; other links join records by coincidence
   * @param dash solid, unless the column leads to a role
   */
  public record Style(String name, Colour colour, boolean key, Dash dash) {}

  private final IntArrayList sources;
  private final IntArrayList targets;
  private final List<Style> styles;
  private final Int2IntMap weights = new Int2IntOpenHashMap();

  /** An empty list with room for {@code expected} links. */
  public Edges(int expected) {
    sources = new IntArrayList(expected);
    targets = new IntArrayList(expected);
    styles = new ArrayList<>(expected);
  }

  /** Adds a link between node positions, for {@code weight} cells; sources must not descend. */
  public void add(int source, int target, Style style, int weight) {
    if (weight != 1) {
      weights.put(size(), weight);
    }
    sources.add(source);
    targets.add(target);
    styles.add(style);
  }

  public int size() {
    return sources.size();
  }

  public int source(int edge) {
    return sources.getInt(edge);
  }

  public int target(int edge) {
    return targets.getInt(edge);
  }

  public Style style(int edge) {
    return styles.get(edge);
  }

  /** How many links it stands for: one, unless an end is folded. */
  public int weight(int edge) {
    return weights.getOrDefault(edge, 1);
  }
}
