package org.airgraph.expressions.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of one field's values, on the right of an assignment in a set modifier. */
public sealed interface ValueSet {
  /** A list in braces, which may be empty. */
  record Listed(List<Item> items) implements ValueSet {}

  /** The values selected in a field: {@code F}, or {@code State::F}. */
  record Selected(Expression.@Nullable Name state, Expression.Name field) implements ValueSet {}

  /**
   * {@code P(set F)}, or if {@code excluded} {@code E(set F)}.
   *
   * @param field null for the field being assigned
   */
  record Possible(boolean excluded, SetExpression set, Expression.@Nullable Name field)
      implements ValueSet {}

  /** {@code -values}. */
  record Complement(ValueSet values) implements ValueSet {}

  /** Operands joined by operators of one precedence, applied left to right. */
  record Chain(List<ValueSet> operands, List<SetOperator> operators) implements ValueSet {}

  /** One entry of a list, without its quotes. */
  record Item(Span span, Kind kind, String text) {}

  /** How an item was written. */
  enum Kind {
    /** A number or word without quotes. */
    BARE,
    /** In single quotes: one value's exact text. */
    LITERAL,
    /** In double quotes, brackets or backquotes. */
    SEARCH
  }
}
