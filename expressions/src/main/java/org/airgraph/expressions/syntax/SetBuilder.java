package org.airgraph.expressions.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.airgraph.expressions.syntax.LanguageParser.BaseContext;
import org.airgraph.expressions.syntax.LanguageParser.BorrowedContext;
import org.airgraph.expressions.syntax.LanguageParser.ChangeContext;
import org.airgraph.expressions.syntax.LanguageParser.GroupContext;
import org.airgraph.expressions.syntax.LanguageParser.ItemContext;
import org.airgraph.expressions.syntax.LanguageParser.SetChainContext;
import org.airgraph.expressions.syntax.LanguageParser.SetContext;
import org.airgraph.expressions.syntax.LanguageParser.SetOperatorContext;
import org.airgraph.expressions.syntax.LanguageParser.SetTermContext;
import org.airgraph.expressions.syntax.LanguageParser.ValuesContext;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the parse tree of set analysis into a {@link SetExpression}. */
final class SetBuilder {
  private final Tokens tokens;

  SetBuilder(Tokens tokens) {
    this.tokens = tokens;
  }

  SetExpression set(SetContext context) {
    return terms(context.setChain());
  }

  Expression.Name name(ParserRuleContext context) {
    return new Expression.Name(
        tokens.span(context.getStart(), context.getStop()), Tokens.unquoted(context.getStart()));
  }

  private SetExpression terms(SetChainContext context) {
    return chain(context.setTerm(), this::term, context.setOperator(), SetExpression.Chain::new);
  }

  private SetExpression term(SetTermContext context) {
    SetExpression base = new SetExpression.Inherited();
    if (context.base() != null) {
      base = base(context.base());
    } else if (context.setChain() != null) {
      base = terms(context.setChain());
    }
    if (context.modifier() == null) {
      return base;
    }
    List<SetExpression.Change> changes = new ArrayList<>();
    for (ChangeContext change : context.modifier().change()) {
      changes.add(change(change));
    }
    return new SetExpression.Modified(base, List.copyOf(changes));
  }

  private SetExpression base(BaseContext context) {
    String text = context.getText();
    if (context.name().size() > 1) {
      throw tokens.span(context.getStart(), context.getStop()).error(SetExpression.NO_BOOKMARKS);
    }
    if (text.equals("1")) {
      return new SetExpression.All();
    }
    if (text.equals("$")) {
      return new SetExpression.Current(0);
    }
    return text.matches("\\$_?\\d{1,9}")
        ? new SetExpression.Current(Integer.parseInt(text.substring(1).replace('_', '-')))
        : new SetExpression.State(name(context));
  }

  private SetExpression.Change change(ChangeContext context) {
    return new SetExpression.Change(
        name(context.name()),
        context.setOperator() == null ? null : operator(context.setOperator()),
        context.values() == null ? null : values(context.values()));
  }

  private ValueSet values(ValuesContext context) {
    return chain(context.group(), this::group, context.setOperator(), ValueSet.Chain::new);
  }

  private ValueSet group(GroupContext context) {
    ValueSet values;
    if (context.items() != null) {
      values = new ValueSet.Listed(context.items().item().stream().map(this::item).toList());
    } else {
      values = context.values() != null ? values(context.values()) : borrowed(context.borrowed());
    }
    return context.complement == null ? values : new ValueSet.Complement(values);
  }

  private ValueSet borrowed(BorrowedContext context) {
    Expression.Name first = name(context.first);
    Expression.Name field = context.field == null ? null : name(context.field);
    if (context.call == null) {
      return field == null
          ? new ValueSet.Selected(null, first)
          : new ValueSet.Selected(first, field);
    }
    boolean excluded = first.name().equalsIgnoreCase("E");
    if (!excluded && !first.name().equalsIgnoreCase("P")) {
      throw first.span().error("A set can call only P() and E(). Write $(=...) to use a result.");
    }
    return new ValueSet.Possible(
        excluded,
        context.set() == null ? new SetExpression.Inherited() : set(context.set()),
        field);
  }

  private ValueSet.Item item(ItemContext context) {
    Span span = tokens.span(context.getStart(), context.getStop());
    if (context.TEXT() == null && context.QUOTED() == null) {
      return new ValueSet.Item(span, ValueSet.Kind.BARE, span.text());
    }
    ValueSet.Kind kind = context.TEXT() != null ? ValueSet.Kind.LITERAL : ValueSet.Kind.SEARCH;
    return new ValueSet.Item(span, kind, Tokens.unquoted(context.getStart()));
  }

  private static SetOperator operator(SetOperatorContext context) {
    return switch (context.getText()) {
      case "+" -> SetOperator.UNION;
      case "-" -> SetOperator.DIFFERENCE;
      case "*" -> SetOperator.INTERSECTION;
      default -> SetOperator.SYMMETRIC_DIFFERENCE;
    };
  }

  /** A chain of {@code +} and {@code -} over chains of {@code *} and {@code /}. */
  private static <C, T> T chain(
      List<C> operands,
      Function<C, T> build,
      List<SetOperatorContext> signs,
      BiFunction<List<T>, List<SetOperator>, T> join) {
    List<SetOperator> operators = signs.stream().map(SetBuilder::operator).toList();
    List<T> terms = new ArrayList<>();
    List<SetOperator> between = new ArrayList<>();
    List<T> factors = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      factors.add(build.apply(operands.get(i)));
      boolean last = i == operators.size();
      if (last
          || operators.get(i) == SetOperator.UNION
          || operators.get(i) == SetOperator.DIFFERENCE) {
        List<SetOperator> tight = operators.subList(i + 1 - factors.size(), i);
        terms.add(tight.isEmpty() ? factors.get(0) : join.apply(List.copyOf(factors), tight));
        factors.clear();
        if (!last) {
          between.add(operators.get(i));
        }
      }
    }
    return between.isEmpty() ? terms.get(0) : join.apply(List.copyOf(terms), List.copyOf(between));
  }
}
