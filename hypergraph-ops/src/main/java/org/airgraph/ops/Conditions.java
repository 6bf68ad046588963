package org.airgraph.ops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Criterion;
import org.airgraph.model.Field;
import org.airgraph.model.RoleField;
import org.airgraph.model.Step;

/**
 * Selections written as text: {@code FIELD=VALUE}, or with {@code != > >= < <=}. Brackets quote a
 * field's name, as in {@code [a=b]=1}.
 *
 * <p>In one field, values, searches and the range that all its bounds make are alternatives, and
 * {@code !=} takes values out of those.
 */
public final class Conditions {
  private static final Pattern FORM =
      Pattern.compile("(?s)\\s*+(?:\\[(.+?)]\\s*+|([^=<>]+?)(?<!\\s)\\s*+)(!=|>=|<=|=|<|>)(.*)");

  /** One condition taken apart. */
  public record Condition(String field, String operator, String value) {
    /** Takes the text apart, or is empty if it has no field and operator. */
    public static Optional<Condition> parse(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()) {
        return Optional.empty();
      }
      String field = parts.group(1) != null ? parts.group(1).replace("]]", "]") : parts.group(2);
      return Optional.of(new Condition(field, parts.group(3), parts.group(4)));
    }

    /** Like {@link #parse}, but text of another form is a {@link BadInputException}. */
    public static Condition of(String text) {
      return parse(text)
          .orElseThrow(
              () ->
                  new BadInputException(
                      "'"
                          + text
                          + "' is not a condition. Write FIELD=VALUE, or use != > >= < <=."));
    }

    /** The text that {@link #parse} takes apart into this condition. */
    @Override
    public String toString() {
      boolean plain = field.matches("[^\\[\\s=<>!]([^=<>!]*[^\\s=<>!])?");
      return (plain ? field : "[" + field.replace("]", "]]") + "]") + operator + value;
    }
  }

  /** What the conditions on one field add up to. */
  private static final class Picks {
    final List<String> values = new ArrayList<>();
    final List<String> removed = new ArrayList<>();
    final List<Step> bounds = new ArrayList<>();
    final List<Step> searches = new ArrayList<>();
  }

  private Conditions() {}

  /**
   * Picks in each field what its conditions say. All hold at once, whatever their order.
   *
   * @param searches each {@code FIELD=PATTERN}, with a pattern as for {@link Search}
   */
  public static Selection apply(Selection start, List<String> conditions, List<String> searches) {
    Map<RoleField, Picks> byField = new LinkedHashMap<>();
    for (String text : conditions) {
      Condition condition = Condition.of(text);
      RoleField field = start.schema().field(condition.field);
      Picks picks = byField.computeIfAbsent(field, f -> new Picks());
      ValueLookup lookup = new ValueLookup(start.graph(), field);
      switch (condition.operator) {
        case "=" -> picks.values.add(lookup.asTyped(condition.value));
        case "!=" -> picks.removed.add(lookup.asTyped(condition.value));
        default ->
            picks.bounds.add(
                new Step.Matching(
                    field.field(),
                    Criterion.Range.of(condition.operator, lookup.bound(condition.value.strip()))));
      }
    }
    // A search by expression sees the other selections, so those come first.
    Selection context = pickAll(start, byField);
    for (String text : searches) {
      Condition search = Condition.of(text);
      RoleField field = start.schema().field(search.field);
      String pattern = search.operator.equals("=") ? search.value : search.operator + search.value;
      if (search.operator.equals("!=")) {
        throw new BadInputException("Write a search as FIELD=PATTERN, not '" + text + "'.");
      }
      byField
          .computeIfAbsent(field, f -> new Picks())
          .searches
          .add(new Step.Matching(field.field(), Search.of(pattern).criterion(context, field)));
    }
    return searches.isEmpty() ? context : pickAll(start, byField);
  }

  private static Selection pickAll(Selection start, Map<RoleField, Picks> byField) {
    Selection selection = start;
    for (Map.Entry<RoleField, Picks> entry : byField.entrySet()) {
      ValueLookup lookup = new ValueLookup(start.graph(), entry.getKey());
      selection =
          selection.pick(entry.getKey(), atoms(entry.getKey().field(), entry.getValue(), lookup));
    }
    return selection;
  }

  private static Step atoms(Field field, Picks picks, ValueLookup lookup) {
    List<Step> chosen = new ArrayList<>(picks.searches);
    if (!picks.values.isEmpty()) {
      chosen.add(new Step.Matching(field, lookup.oneOf(picks.values)));
    }
    if (!picks.bounds.isEmpty()) {
      chosen.add(Step.and(field.type(), picks.bounds));
    }
    Step kept = chosen.isEmpty() ? new Step.All(field.type()) : Step.or(field.type(), chosen);
    return picks.removed.isEmpty()
        ? kept
        : new Step.Except(kept, new Step.Matching(field, lookup.oneOf(picks.removed)));
  }
}
