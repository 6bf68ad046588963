package org.airgraph.loader.script;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.airgraph.expressions.Dual;
import org.airgraph.expressions.Formats;
import org.airgraph.loader.JdbcUrls;

/** A script's variables, and the formats that some of them set. */
final class ScriptVariables {
  private static final String SECRET = "(?i)(?:password|passwd|pwd|secret|token)";
  private static final Pattern SECRET_NAME = Pattern.compile(SECRET + "[\\d_]*$");
  private static final Pattern SECRET_SETTING = Pattern.compile(SECRET + "=");

  /** A shorter one would be found by chance in other variables. */
  private static final int SHORTEST_SECRET = 6;

  private final Map<String, Dual> values = new LinkedHashMap<>();
  private Formats formats = Formats.DEFAULT;

  /**
   * Starts with the variables of an earlier run. Its formats are left behind, or they would apply
   * to the statements above those that set them.
   */
  ScriptVariables(Map<String, String> earlier) {
    Formats earlierFormats = Formats.of(earlier);
    earlier.forEach((name, text) -> values.put(name, earlierFormats.interpret(text)));
    formats.variables().forEach((name, text) -> values.put(name, formats.interpret(text)));
    values
        .keySet()
        .removeAll(
            List.of(
                "ErrorMode",
                "ScriptError",
                "ScriptErrorDetails",
                "ScriptErrorCount",
                "NullInterpret",
                "NullValue"));
  }

  Formats formats() {
    return formats;
  }

  /** The value; NULL if there is no such variable. */
  Dual get(String name) {
    return values.getOrDefault(name, Dual.NULL);
  }

  /** Sets a variable, or with NULL removes it. */
  void set(String name, Dual value) {
    if (value.isNull()) {
      values.remove(name);
    } else {
      values.put(name, value);
    }
    if (formats.variables().containsKey(name)) {
      formats = Formats.of(texts());
    }
  }

  /** The texts to keep with the data, which must not give passwords away. */
  Map<String, String> toKeep() {
    Map<String, String> texts = texts();
    List<String> secrets =
        texts.keySet().stream()
            .filter(SECRET_NAME.asPredicate())
            .map(name -> get(name).text())
            .filter(text -> text.length() >= SHORTEST_SECRET)
            .toList();
    texts
        .entrySet()
        .removeIf(
            variable -> {
              String text = variable.getValue();
              return SECRET_NAME.matcher(variable.getKey()).find()
                  || SECRET_SETTING.matcher(text).find()
                  || (JdbcUrls.isUrl(text) && !JdbcUrls.withoutPassword(text).equals(text))
                  || secrets.stream().anyMatch(text::contains)
                  || text.equals(Formats.DEFAULT.variables().get(variable.getKey()));
            });
    return Collections.unmodifiableMap(texts);
  }

  private Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    values.forEach((name, value) -> texts.put(name, value.text()));
    return texts;
  }
}
