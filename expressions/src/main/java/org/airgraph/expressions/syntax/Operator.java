package org.airgraph.expressions.syntax;

import org.jspecify.annotations.Nullable;

/** The operators. A higher precedence binds tighter. */
public enum Operator {
  OR("or", 1),
  XOR("xor", 1),
  AND("and", 2),
  NOT("not", 3),
  EQUAL("=", 4),
  NOT_EQUAL("<>", 4),
  LESS("<", 4),
  LESS_OR_EQUAL("<=", 4),
  GREATER(">", 4),
  GREATER_OR_EQUAL(">=", 4),
  LIKE("like", 4),
  PRECEDES("precedes", 4),
  FOLLOWS("follows", 4),
  CONCATENATE("&", 5),
  SHIFT_LEFT("<<", 6),
  SHIFT_RIGHT(">>", 6),
  BIT_AND("bitand", 6),
  BIT_OR("bitor", 6),
  BIT_XOR("bitxor", 6),
  PLUS("+", 7),
  MINUS("-", 7),
  TIMES("*", 8),
  DIVIDE("/", 8),
  BIT_NOT("bitnot", 9);

  private final String symbol;
  private final int precedence;

  Operator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  static @Nullable Operator find(String symbol) {
    for (Operator operator : values()) {
      if (operator.symbol.equalsIgnoreCase(symbol)) {
        return operator;
      }
    }
    return null;
  }

  int precedence() {
    return precedence;
  }
}
