package org.airgraph.expressions;

import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Function;
import org.airgraph.expressions.syntax.DollarExpansion;
import org.jspecify.annotations.Nullable;

/** Dollar expansion over variables that are kept as text. */
public final class Variables {
  private Variables() {}

  /**
   * Expands a text. A variable whose text starts with {@code =} gives its result.
   *
   * @param evaluate gives the result of an expression, which has been expanded
   */
  public static String expand(
      String text, Map<String, String> variables, Function<String, Dual> evaluate) {
    return DollarExpansion.expand(
        text,
        new DollarExpansion.Source() {
          @Override
          public @Nullable String variable(String name, boolean asNumber) {
            String value = variables.get(name);
            if (value != null && value.startsWith("=")) {
              return (asNumber ? "$(#" : "$(") + value + ")";
            }
            return value == null || !asNumber
                ? value
                : show(Formats.of(variables).interpret(value), true);
          }

          @Override
          public @Nullable String evaluate(String expression, boolean asNumber) {
            return show(evaluate.apply(expression), asNumber);
          }
        });
  }

  /** What an expansion inserts for a result: its text, or all the digits of its number. */
  public static @Nullable String show(Dual value, boolean asNumber) {
    if (!asNumber || value.isCode()) {
      return value.isNull() ? null : value.text();
    }
    return value.hasNumber()
        ? BigDecimal.valueOf(value.number()).stripTrailingZeros().toPlainString()
        : null;
  }
}
