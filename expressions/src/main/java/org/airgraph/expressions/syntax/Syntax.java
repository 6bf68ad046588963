package org.airgraph.expressions.syntax;

import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses text whose dollar signs have already been expanded. Safe for threads. */
public final class Syntax {
  /** The most brackets, braces and prefix operators that may enclose a place. */
  public static final int MAX_NESTING = 200;

  private Syntax() {}

  /**
   * Parses an expression, which may start with {@code =}.
   *
   * @throws ExpressionException pointing at the first mistake
   */
  public static Expression parse(String text) {
    Tokens tokens = new Tokens(text);
    return new TreeBuilder(tokens)
        .expression(run(text, tokens, LanguageParser::wholeExpression).expression());
  }

  static ExpressionException tooDeep(Span span) {
    return span.error("The expression is nested more than " + MAX_NESTING + " levels deep.");
  }

  private static <T> T run(String text, Tokens tokens, Function<LanguageParser, T> rule) {
    if (tokens.list().isEmpty()) {
      throw new Span(text, 0, 0).error("The expression is empty.");
    }
    LanguageParser parser =
        new LanguageParser(new CommonTokenStream(new ListTokenSource(tokens.list())));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException mistake) {
      Token found =
          mistake.getCause() instanceof RecognitionException cause
              ? cause.getOffendingToken()
              : parser.getCurrentToken();
      throw tokens.span(found, found).error(describe(found));
    }
  }

  private static String describe(Token found) {
    String text = found.getText();
    if (found.getType() == Token.EOF) {
      return "The expression ends too early: an operand or a closing bracket is missing.";
    }
    if (found.getType() == LanguageLexer.UNKNOWN && "'\"[`".contains(text)) {
      return "This " + text + " is never closed.";
    }
    boolean word = found.getType() == LanguageLexer.WORD;
    return "Unexpected '"
        + text
        + "'."
        + (word ? " Write a name that has blanks in [brackets]." : "");
  }
}
