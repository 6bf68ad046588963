package org.airgraph.cube;

import java.util.List;

/**
 * What a cube groups by.
 *
 * @param definition a field's name, or an expression such as {@code =Year(date)}
 * @param suppressNull whether rows without a value are left out, of the totals too
 * @param order the rules in turn; a field's values that tie on all of them stay in load order
 */
public record Dimension(String definition, String label, boolean suppressNull, List<Order> order) {
  public Dimension {
    order = List.copyOf(order);
  }

  /** Labelled by its definition, with null rows, and ascending. */
  public static Dimension of(String definition) {
    return new Dimension(definition, definition, false, List.of(Order.ASCENDING));
  }

  public Dimension labelled(String text) {
    return new Dimension(definition, text, suppressNull, order);
  }

  public Dimension withoutNull() {
    return new Dimension(definition, label, true, order);
  }

  public Dimension sorted(Order... rules) {
    return new Dimension(definition, label, suppressNull, List.of(rules));
  }
}
