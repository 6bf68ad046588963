package org.airgraph.viz.table;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Value;
import org.airgraph.viz.graph.Lettering;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a cube, arranged for drawing.
 *
 * @param title the measures and what they are grouped by
 * @param dimension the heading of the categories
 * @param notes what is not drawn
 */
public record Chart(
    Kind kind,
    String title,
    String dimension,
    List<Value> categories,
    List<Series> series,
    List<String> notes) {
  private static final int MOST_SERIES = 12;

  /** Its number tells it from a value that is spelled alike. */
  private static final Value BLANK = new Value("(blank)", 0);

  /** The marks that show the numbers. */
  public enum Kind {
    BAR(200),
    LINE(10_000);

    private final int mostCategories;

    Kind(int mostCategories) {
      this.mostCategories = mostCategories;
    }
  }

  /** Bars or a line of one colour, with an amount for those categories that have one. */
  public record Series(String name, Map<Value, Value> amounts) {}

  /** Refuses a cube of a shape that cannot be drawn, so that a command can fail before its work. */
  public static void check(int dimensions, int measures) {
    if (!(dimensions == 1 && measures > 0) && !(dimensions == 2 && measures == 1)) {
      throw new BadInputException(
          "A chart takes one dimension and any measures, or two dimensions and one measure.");
    }
  }

  /**
   * A series for each measure or, with two dimensions, for each value of the second. Rows without a
   * number are left out.
   *
   * @param dimensions how many of the sheet's first columns are dimensions
   */
  public static Chart of(Kind kind, Sheet sheet, int dimensions) {
    List<String> columns = sheet.columns();
    check(dimensions, columns.size() - dimensions);
    Map<Value, Map<Value, Value>> amounts = new LinkedHashMap<>();
    Set<Value> categories = new LinkedHashSet<>();
    long omitted = 0;
    for (List<@Nullable Value> row : sheet.rows()) {
      Value category = requireNonNullElse(row.get(0), BLANK);
      // A line has no place for a blank between its neighbours.
      boolean placed = kind == Kind.BAR || row.get(0) != null;
      boolean drawn = false;
      for (int column = dimensions; placed && column < columns.size(); column++) {
        Value amount = row.get(column);
        if (amount != null && Double.isFinite(amount.number())) {
          Value name =
              dimensions == 1
                  ? Value.ofText(columns.get(column))
                  : requireNonNullElse(row.get(1), BLANK);
          amounts.computeIfAbsent(name, key -> new HashMap<>()).put(category, amount);
          categories.add(category);
          drawn = true;
        }
      }
      omitted += drawn ? 0 : 1;
      checkSize(kind, categories.size(), amounts.size());
    }
    if (categories.isEmpty()) {
      throw new BadInputException(
          "There is no number to draw. Check the selection, and aggregate as in Sum(x).");
    }
    String title =
        String.join(", ", columns.subList(dimensions, columns.size()))
            + " by "
            + String.join(" and ", columns.subList(0, dimensions));
    Comparator<Value> order =
        dimensions == 1
            ? Comparator.comparing(name -> columns.indexOf(name.text()))
            : Comparator.<Value, Boolean>comparing(BLANK::equals)
                .thenComparing(Comparator.naturalOrder());
    List<Series> series =
        amounts.entrySet().stream()
            .sorted(Map.Entry.comparingByKey(order))
            .map(entry -> new Series(entry.getKey().text(), entry.getValue()))
            .toList();
    String lack = kind == Kind.BAR ? "a number" : "a number or a value of " + columns.get(0);
    List<String> notes =
        omitted == 0
            ? List.of()
            : List.of("Not drawn: " + Lettering.counted(omitted, "row") + " without " + lack + ".");
    return new Chart(kind, title, columns.get(0), List.copyOf(categories), series, notes);
  }

  private static void checkSize(Kind kind, int categories, int series) {
    if (categories > kind.mostCategories) {
      throw new BadInputException(
          "This chart holds at most "
              + Lettering.number(kind.mostCategories)
              + " values of its first dimension. Select fewer, or keep some with --top N"
              + (kind == Kind.BAR ? ", or use --chart line." : "."));
    }
    if (series > MOST_SERIES) {
      throw new BadInputException(
          "A chart has at most "
              + MOST_SERIES
              + " colours, one for each measure or value of the second dimension."
              + " Select fewer, or swap the dimensions.");
    }
  }
}
