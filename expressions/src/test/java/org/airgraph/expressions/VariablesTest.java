package org.airgraph.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariablesTest {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "a",
          "1",
          "v1",
          "one",
          "f",
          "$1+$2/$0",
          "day",
          "1/2/1900",
          "calc",
          "=$(a)+1",
          "loop",
          "$(loop)");

  private static String expand(String text, Map<String, String> variables) {
    return Variables.expand(text, variables, ScalarTest::evaluate);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '$(v$(a))' $(none).    | 'one' .
          $(f(Mid('a,)',1), 2))  | Mid('a,)',1)+2/2
          $(f(7))                | 7+$2/1
          $(#day) $(#v1)         | 3 0
          $(calc) $(=$(a) & ')') | 2 1)
          $(#=Date(3))           | 3
          """)
  void expands(String text, String expected) {
    assertThat(expand(text, VARIABLES)).isEqualTo(expected);
  }

  @Test
  void refusesEndlessAndExplodingExpansions() {
    assertThatThrownBy(() -> expand("$(loop)", VARIABLES)).hasMessageContaining("refer to itself");
    Map<String, String> doubling = new HashMap<>();
    IntStream.range(0, 60).forEach(n -> doubling.put("v" + n, ("$(v" + (n + 1) + ")").repeat(2)));
    assertThatThrownBy(() -> expand("$(v0)", doubling)).hasMessageContaining("exceeds");
  }
}
