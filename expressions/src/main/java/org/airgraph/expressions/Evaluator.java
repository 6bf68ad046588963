package org.airgraph.expressions;

/**
 * A compiled expression. It keeps no state, so threads may share it if its host's parts allow.
 *
 * @param <R> what the host evaluates it on, such as a cursor over rows
 */
@FunctionalInterface
public interface Evaluator<R> {
  Dual evaluate(R row);

  /** The result's number, or NaN. Arithmetic calls this, and so makes no objects on the way. */
  default double number(R row) {
    return evaluate(row).number();
  }

  /** A result that is known before any row is read. */
  record Constant<R>(Dual value) implements Evaluator<R> {
    @Override
    public Dual evaluate(R row) {
      return value;
    }
  }
}
