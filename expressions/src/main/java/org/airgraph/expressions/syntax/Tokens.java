package org.airgraph.expressions.syntax;

import java.nio.CharBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The tokens of one text, with keywords told from names and the nesting checked. */
final class Tokens {
  private static final Set<String> QUALIFIERS = Set.of("total", "distinct", "nodistinct", "all");

  private final String source;
  private final List<? extends Token> tokens;

  Tokens(String source) {
    this.source = source;
    // One element per char, not per code point, so that token positions index the string.
    CodePointBuffer chars = CodePointBuffer.withChars(CharBuffer.wrap(source.toCharArray()));
    tokens = new LanguageLexer(CodePointCharStream.fromBuffer(chars)).getAllTokens();
    int depth = 0;
    int braces = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String text = text(i);
      depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
      braces += text.equals("{") ? 1 : text.equals("}") ? -1 : 0;
      if (depth + braces > Syntax.MAX_NESTING) {
        throw Syntax.tooDeep(span(tokens.get(i), tokens.get(i)));
      }
      if (braces == 0 && type(i) == LanguageLexer.WORD) {
        ((CommonToken) tokens.get(i)).setType(typeOfWord(i));
      }
    }
  }

  List<? extends Token> list() {
    return tokens;
  }

  Span span(Token first, Token last) {
    return first.getType() == Token.EOF
        ? new Span(source, source.length(), source.length())
        : new Span(source, first.getStartIndex(), last.getStopIndex() + 1);
  }

  /** The text that a name, literal or search stands for. */
  static String unquoted(Token token) {
    String text = token.getText();
    if (token.getType() != LanguageLexer.TEXT && token.getType() != LanguageLexer.QUOTED) {
      return text;
    }
    String close = text.substring(text.length() - 1);
    return text.substring(1, text.length() - 1).replace(close + close, close);
  }

  private int typeOfWord(int i) {
    String word = text(i).toLowerCase(Locale.ROOT);
    Operator operator = Operator.find(word);
    if (operator == Operator.NOT || operator == Operator.BIT_NOT) {
      return LanguageParser.PREFIX_WORD;
    }
    if (operator != null && (startsOperand(i - 1) ? !text(i - 1).equals("(") : is(i - 1, ")"))) {
      return LanguageParser.INFIX_WORD;
    }
    if (QUALIFIERS.contains(word) && qualifies(i)) {
      return word.equals("total") ? LanguageParser.TOTAL : LanguageParser.QUALIFIER;
    }
    return LanguageLexer.WORD;
  }

  /** A name is never followed by an operand or a set, so a word that is must be a keyword. */
  private boolean qualifies(int i) {
    if (is(i + 1, ")")) {
      return is(i - 2, "RowNo") || is(i - 2, "NoOfRows");
    }
    if (is(i + 1, "<") && !is(i - 2, "If")) {
      int last = i + 2;
      while (is(last + 1, ",")) {
        last += 2;
      }
      return is(last + 1, ">");
    }
    if (is(i + 1, "-")) {
      // TOTAL -x negates x, while Total - x and Total-x subtract.
      int start = tokens.get(i + 1).getStartIndex();
      return is(i - 1, "(")
          && source.startsWith(" -", start - 1)
          && !source.startsWith("- ", start)
          && text(i).equals(text(i).toUpperCase(Locale.ROOT));
    }
    boolean infix = type(i + 1) == LanguageLexer.WORD && isInfix(Operator.find(text(i + 1)));
    return is(i + 1, "{") || (startsOperand(i + 1) && !infix);
  }

  private static boolean isInfix(@Nullable Operator operator) {
    return operator != null && operator != Operator.NOT && operator != Operator.BIT_NOT;
  }

  private boolean startsOperand(int i) {
    return switch (type(i)) {
      case LanguageLexer.WORD, LanguageLexer.NUMBER, LanguageLexer.TEXT, LanguageLexer.QUOTED ->
          true;
      default -> is(i, "(");
    };
  }

  private boolean is(int i, String text) {
    return text(i).equalsIgnoreCase(text);
  }

  private String text(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i).getText() : "";
  }

  private int type(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i).getType() : Token.EOF;
  }
}
