package org.airgraph.expressions.syntax;

import org.airgraph.model.BadInputException;

/** A mistake at a known place in an expression; made by {@link Span#error}. */
public final class ExpressionException extends BadInputException {
  private static final long serialVersionUID = 1;

  private final transient Span span;

  ExpressionException(Span span, String message) {
    super(message);
    this.span = span;
  }

  public Span span() {
    return span;
  }
}
