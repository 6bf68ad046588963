package org.airgraph.expressions.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of records, as written between braces in set analysis. */
public sealed interface SetExpression {
  /** What to tell a user who names a bookmark. */
  String NO_BOOKMARKS =
      "Bookmarks are not supported. Write out the selection, as in {1<Year={2024}>}, or use an alternate state.";

  /** No base was written: the surrounding set, else the current selection. */
  record Inherited() implements SetExpression {}

  /** {@code 1}: all data. */
  record All() implements SetExpression {}

  /** {@code $} is 0 steps back, {@code $1} is 1, and {@code $_1}, a step forward, is -1. */
  record Current(int stepsBack) implements SetExpression {}

  /** An alternate state or a bookmark. */
  record State(Expression.Name name) implements SetExpression {}

  /** {@code base<changes>}. */
  record Modified(SetExpression base, List<Change> changes) implements SetExpression {}

  /** Operands joined by operators of one precedence, applied left to right. */
  record Chain(List<SetExpression> operands, List<SetOperator> operators)
      implements SetExpression {}

  /**
   * One assignment in a modifier.
   *
   * @param operator that of {@code +=} and its like; null for a plain {@code =}
   * @param values null where nothing follows the sign, which lifts the field's selection
   */
  record Change(Expression.Name field, @Nullable SetOperator operator, @Nullable ValueSet values) {}
}
