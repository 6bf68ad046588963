package org.airgraph.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.airgraph.cube.Cube;
import org.airgraph.cube.CubeResult;
import org.airgraph.cube.Dimension;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Field;
import org.airgraph.model.RoleField;
import org.airgraph.ops.Conditions;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Selection;
import org.airgraph.ops.State;

/** Puts random selections and cubes to loaded and direct data, and compares the answers. */
final class Questions {
  private final DirectContract.Both both;
  private final long seed;
  private final Random random;
  private final List<RoleField> fields;

  Questions(DirectContract.Both both, long seed) {
    this.both = both;
    this.seed = seed;
    this.random = new Random(seed);
    this.fields =
        both.loaded().schema().roleFields().stream()
            .filter(field -> both.loaded().field(field).size() > 0)
            .toList();
  }

  void ask(int selections) {
    for (int round = 0; round < selections && !fields.isEmpty(); round++) {
      String[] conditions =
          Stream.generate(this::condition).limit(random.nextInt(4)).toArray(String[]::new);
      String blank = random.nextInt(5) == 0 ? any(any(fields).holders()).toString() : null;
      UnaryOperator<Selection> select =
          all -> blank == null ? all.where(conditions) : all.where(conditions).missing(blank);
      String name = "seed " + seed + ", " + select.apply(both.loaded());
      both.agree(name, all -> states(select.apply(all)));
      RoleField shown = any(fields);
      FieldView.Order order = any(List.of(FieldView.Order.STATE, FieldView.Order.FREQUENCY));
      both.agree(
          name + ", " + shown,
          all ->
              select.apply(all).field(shown).page(order, 1, 6).stream()
                  .map(line -> List.of(line.value(), line.state(), line.frequency()))
                  .toList());
      both.agree(
          name + ", " + shown,
          all -> select.apply(all).fields(List.of(shown)).get(0).possibleFrequencies());
      cube(name, select);
    }
  }

  private void cube(String name, UnaryOperator<Selection> select) {
    List<Dimension> dimensions =
        Stream.generate(() -> any(fields))
            .limit(random.nextInt(3))
            .distinct()
            .map(
                field ->
                    random.nextInt(4) == 0
                        ? Dimension.of(field.name()).withoutNull()
                        : Dimension.of(field.name()))
            .toList();
    String[] measures = {measure(), measure()};
    try {
      both.agree(
          name + ", " + dimensions + ", " + Arrays.toString(measures),
          all -> {
            Cube cube = Cube.of(select.apply(all)).measure(measures);
            for (Dimension dimension : dimensions) {
              cube = cube.by(dimension);
            }
            return cells(cube);
          });
    } catch (BadInputException refused) {
      assertThat(refused)
          .hasMessageMatching(
              "(?s)(A cube across|An aggregation over tables that).*cannot be sent.*");
    }
  }

  private String measure() {
    RoleField field = any(fields);
    String set =
        any(
            List.of(
                "",
                "",
                "",
                "{1} ",
                "TOTAL ",
                "{<" + name(field) + "=>} ",
                "{<"
                    + name(field)
                    + any(List.of("=", "-=", "+="))
                    + "{'"
                    + value(field).replace("'", "''")
                    + "'}>} "));
    List<RoleField> numbers = fields.stream().filter(Questions::isNumber).toList();
    if (numbers.isEmpty() || random.nextInt(3) == 0) {
      return any(List.of("Count(%s%s)", "Count(%sDISTINCT %s)", "Only(%s%s)"))
          .formatted(set, name(any(fields)));
    }
    String term =
        name(any(numbers))
            + (random.nextInt(3) == 0 ? any(List.of(" * ", " - 2 * ")) + name(any(numbers)) : "");
    return any(List.of("Sum", "Sum", "Avg", "Min", "Max")) + "(" + set + term + ")";
  }

  private String condition() {
    RoleField field = any(fields);
    List<String> operators =
        field.field().kind() == Field.Kind.TEXT
            ? List.of("=", "!=")
            : List.of("=", "!=", ">=", "<=", ">");
    return new Conditions.Condition(field.name(), any(operators), value(field)).toString();
  }

  private String value(RoleField field) {
    return any(both.loaded().field(field).values().toList()).text();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String name(RoleField field) {
    return "[" + field.name() + "]";
  }

  private static boolean isNumber(RoleField field) {
    return field.field().kind() == Field.Kind.INTEGER || field.field().kind() == Field.Kind.DECIMAL;
  }

  static List<String> states(Selection selection) {
    List<String> lines = new ArrayList<>();
    for (FieldView view : selection.overview(selection.schema().roleFields(), 0)) {
      lines.add(view.field() + " " + Arrays.stream(State.values()).map(view::count).toList());
    }
    lines.addAll(rowCounts(selection));
    return lines;
  }

  static List<String> rowCounts(Selection selection) {
    return selection.schema().roles().stream()
        .map(role -> role + " " + selection.table(role).count())
        .toList();
  }

  static List<String> rows(Selection selection, String table) {
    return selection.table(table).rows(Long.MAX_VALUE).map(List::toString).sorted().toList();
  }

  static List<String> cells(Cube cube) {
    CubeResult result = cube.compute();
    return Stream.concat(result.rows(), Stream.of(result.totals())).map(List::toString).toList();
  }
}
