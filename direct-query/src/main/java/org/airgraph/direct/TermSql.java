package org.airgraph.direct;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.airgraph.cube.Grouping;
import org.airgraph.expressions.syntax.Expression;
import org.airgraph.expressions.syntax.Operator;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Value;
import org.airgraph.ops.Remote;

/** Writes the expressions of a cube that have an exact equal in SQL, and refuses the others. */
final class TermSql {
  private final Grouping.Term term;
  private final StepSql steps;
  private final Function<Grouping.Input, String> cells;

  TermSql(Grouping.Term term, StepSql steps, Function<Grouping.Input, String> cells) {
    this.term = term;
    this.steps = steps;
    this.cells = cells;
  }

  /** The field that the whole term is, if it is no more than that. */
  static Optional<Grouping.Input> field(Grouping.Term term) {
    return term.formula() == null || term.formula() instanceof Expression.Name
        ? term.inputs().values().stream().findFirst()
        : Optional.empty();
  }

  static BadInputException refusal(Expression where, String what) {
    return where.span().error(String.valueOf(Remote.refusal(what).getMessage()));
  }

  /** The term as a value of any type. */
  String value() {
    return field(term).map(cells).orElseGet(this::number);
  }

  /** The term as a number, or null where it has none. */
  String number() {
    return number(Objects.requireNonNull(term.formula()));
  }

  private String number(Expression node) {
    if (node instanceof Expression.Name name) {
      return name(name);
    } else if (node instanceof Expression.Literal literal && !literal.quoted()) {
      return constant(Value.parse(literal.text()), node);
    } else if (node instanceof Expression.Unary unary && unary.operator() == Operator.MINUS) {
      return "(- " + number(unary.operand()) + ")";
    } else if (node instanceof Expression.Chain chain) {
      String left = number(chain.operands().get(0));
      for (int index = 0; index < chain.operators().size(); index++) {
        String right = number(chain.operands().get(index + 1));
        left =
            switch (chain.operators().get(index)) {
              case PLUS -> "(" + left + " + " + right + ")";
              case MINUS -> "(" + left + " - " + right + ")";
              case TIMES -> "(" + left + " * " + right + ")";
              case DIVIDE -> "(CAST(" + left + " AS DOUBLE PRECISION) / NULLIF(" + right + ", 0))";
              default -> throw refusal(node, "The operation " + node.span());
            };
      }
      return left;
    } else if (node instanceof Expression.Call call) {
      return datePart(call);
    }
    throw refusal(node, "The expression " + node.span());
  }

  private String name(Expression.Name name) {
    Grouping.Input input = term.inputs().get(name.name());
    if (input == null) {
      return constant(Objects.requireNonNull(term.variables().get(name.name())).toValue(), name);
    }
    SqlType type = type(input);
    if (!type.isNumber()) {
      throw refusal(
          name, "Arithmetic on " + name.name() + ", which the database does not hold as numbers,");
    }
    // The product of two small integers need not fit their type.
    return type == SqlType.INTEGER
        ? "CAST(" + cells.apply(input) + " AS BIGINT)"
        : type.finite(cells.apply(input));
  }

  private String constant(Value value, Expression where) {
    if (!value.hasNumber()) {
      throw refusal(where, "Arithmetic on the text " + value);
    }
    return SqlType.bind(value.exactNumber(), steps.sql());
  }

  private String datePart(Expression.Call call) {
    Grouping.Input input =
        call.arguments().size() == 1 && call.arguments().get(0) instanceof Expression.Name name
            ? term.inputs().get(name.name())
            : null;
    if (input == null
        || !(call.is("Year") || call.is("Day"))
        || (type(input) != SqlType.DATE && type(input) != SqlType.TIMESTAMP)) {
      throw refusal(call, "The function " + call.name() + " in this place");
    }
    return "CAST(EXTRACT(%s FROM %s) AS BIGINT)"
        .formatted(call.is("Year") ? "YEAR" : "DAY", cells.apply(input));
  }

  private SqlType type(Grouping.Input input) {
    return steps.mapping().field(input.field().field().type()).type();
  }
}
