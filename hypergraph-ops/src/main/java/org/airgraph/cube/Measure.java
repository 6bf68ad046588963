package org.airgraph.cube;

import java.util.List;

/**
 * What a cube computes for each row.
 *
 * @param label the column's heading, by which other measures can also refer to it
 */
public record Measure(String expression, String label, List<Order> order) {
  public Measure {
    order = List.copyOf(order);
  }

  /** Labelled by its expression, and ascending where the cube is sorted by it. */
  public static Measure of(String expression) {
    return new Measure(expression, expression, List.of(Order.ASCENDING));
  }

  public Measure labelled(String text) {
    return new Measure(expression, text, order);
  }

  public Measure sorted(Order... rules) {
    return new Measure(expression, label, List.of(rules));
  }
}
