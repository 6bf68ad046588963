package org.airgraph.cube;

/**
 * One rule for sorting a column of a cube. NULL comes last in either direction.
 *
 * @param expression what {@link By#EXPRESSION} evaluates for each value of a dimension
 */
public record Order(By by, boolean descending, String expression) {
  /** By number, then by text. */
  public static final Order ASCENDING = ascending(By.VALUE);

  public static final Order DESCENDING = descending(By.VALUE);

  /** What is compared. A rule that needs a field does nothing in any other column. */
  public enum By {
    /** Numbers, then texts. */
    VALUE,
    /** Numbers; values without one tie, after them. */
    NUMBER,
    TEXT,
    /** First appearance in the field. */
    LOAD,
    /** The number of possible records that hold the value. */
    FREQUENCY,
    /** Selected, possible, alternative, excluded. */
    STATE,
    EXPRESSION
  }

  public static Order ascending(By by) {
    return new Order(by, false, "");
  }

  public static Order descending(By by) {
    return new Order(by, true, "");
  }

  public static Order byExpression(String expression, boolean descending) {
    return new Order(By.EXPRESSION, descending, expression);
  }
}
