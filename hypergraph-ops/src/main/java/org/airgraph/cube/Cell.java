package org.airgraph.cube;

import org.airgraph.expressions.Dual;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a cube.
 *
 * @param atom the code of the atom in a dimension that is a field; otherwise {@link Codes#NULL}
 */
public record Cell(Dual value, int atom) {
  public boolean isNull() {
    return value.isNull();
  }

  /** The display text, or null. */
  public @Nullable String text() {
    return isNull() ? null : value.text();
  }

  /** The number, or NaN if there is none. */
  public double number() {
    return value.number();
  }

  /** The display text, or a dash for NULL. */
  @Override
  public String toString() {
    return value.toString();
  }
}
