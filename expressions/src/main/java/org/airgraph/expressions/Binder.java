package org.airgraph.expressions;

import org.airgraph.expressions.syntax.Expression;
import org.jspecify.annotations.Nullable;

/** What a host adds to the language: its fields, variables, aggregations and own functions. */
@FunctionalInterface
public interface Binder<R> {
  /** The field or variable with this name; throws if there is none. */
  Evaluator<R> name(Expression.Name name);

  /**
   * Is offered every node before it is compiled. A call's name and number of arguments have been
   * checked.
   *
   * @return null to leave the node to the compiler
   */
  default @Nullable Evaluator<R> bind(Expression node, Compiler<R> compiler) {
    return null;
  }
}
