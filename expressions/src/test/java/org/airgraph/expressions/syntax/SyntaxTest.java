package org.airgraph.expressions.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
  private static Expression.Qualifiers qualifiers(String call) {
    return ((Expression.Call) Syntax.parse(call)).qualifiers();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sum(Total)",
        "Sum(Total - 1)",
        "Sum(Total * All)",
        "If(Total < a, b > c, 0)",
        "If(Total and 1, 2)",
        "Sum(Total < 5)"
      })
  void aFieldMayBeCalledTotal(String call) {
    assertThat(qualifiers(call).isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sum(TOTAL Total)",
        "Sum(total (a))",
        "Sum({1} DISTINCT TOTAL <a, [b c]> x)",
        "Sum(TOTAL {1} x)",
        "Sum(ALL x)",
        "RowNo(TOTAL)",
        "Sum(TOTAL -x)"
      })
  void totalBeforeAnOperandIsTheQualifier(String call) {
    assertThat(qualifiers(call).total()).isTrue();
  }

  private static SetExpression set(String text) {
    return ((Expression.Call) Syntax.parse("Sum(" + text + " x)")).qualifiers().set();
  }

  @Test
  void setOperatorsHaveTwoLevels() {
    assertThat(set("{1 - $1 * $_2 + $}"))
        .isEqualTo(
            new SetExpression.Chain(
                List.of(
                    new SetExpression.All(),
                    new SetExpression.Chain(
                        List.of(new SetExpression.Current(1), new SetExpression.Current(-2)),
                        List.of(SetOperator.INTERSECTION)),
                    new SetExpression.Current(0)),
                List.of(SetOperator.DIFFERENCE, SetOperator.UNION)));
  }

  @Test
  void modifiersKeepHowItemsWereWritten() {
    SetExpression.Modified set =
        (SetExpression.Modified)
            set("{<a-={-1.5, New York, 'it''s', \">2\"}, b=, c=B::c, d=-E({1} e)>}");
    assertThat(set.changes())
        .extracting(SetExpression.Change::operator)
        .containsExactly(SetOperator.DIFFERENCE, null, null, null);
    assertThat(((ValueSet.Listed) set.changes().get(0).values()).items())
        .extracting(item -> item.kind() + " " + item.text())
        .containsExactly("BARE -1.5", "BARE New York", "LITERAL it's", "SEARCH >2");
    assertThat(set.changes().get(1).values()).isNull();
    assertThat(((ValueSet.Selected) set.changes().get(2).values()).state().name()).isEqualTo("B");
    assertThat(((ValueSet.Complement) set.changes().get(3).values()).values())
        .isInstanceOf(ValueSet.Possible.class);
  }

  @Test
  void aggrTakesSortedDimensionsAndOuterSetsWrap() {
    Expression.Scoped scoped =
        (Expression.Scoped) Syntax.parse("{<a={1}>} Aggr(NODISTINCT Sum(x), (a, (TEXT, DESC)), b)");
    Expression.Aggr aggr = (Expression.Aggr) scoped.body();
    assertThat(aggr.qualifiers().noDistinct()).isTrue();
    assertThat(aggr.dimensions())
        .extracting(Expression.Dimension::order)
        .containsExactly(List.of(new Expression.SortRule(Expression.SortBy.TEXT, true)), List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Sum(Unit Price)   | [brackets]      | 10
          '😀' & 'x         | never closed    | 8
          Sum(a             | ends too early  | 6
          1 + * 2           | Unexpected '*'  | 5
          Aggr(x, a + b)    | must be a field | 9
          """)
  void errorsNameTheColumn(String text, String cause, int column) {
    assertThatThrownBy(() -> Syntax.parse(text))
        .hasMessageContainingAll(cause, "column " + column + ":");
  }
}
