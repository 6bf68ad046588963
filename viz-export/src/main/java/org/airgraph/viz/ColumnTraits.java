package org.airgraph.viz;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.airgraph.model.Column;
import org.airgraph.model.Field;
import org.airgraph.model.Link;
import org.airgraph.model.Schema;
import org.airgraph.model.Table;
import org.airgraph.viz.graph.Dash;

/** What each column means to a reader: it links tables, names a record, or was asked about. */
final class ColumnTraits {
  private static final Pattern PERSON =
      Pattern.compile("(?i)(first|last|given|family|sur)[ _]?name$");

  /** Column names that may name a record, the likeliest first. */
  private static final List<Pattern> NAMES =
      List.of(
          PERSON,
          Pattern.compile("(?i)^(name|title|label)$"),
          Pattern.compile("(?i)name$"),
          Pattern.compile("(?i)(title|label|description)$"));

  private final Extent extent;
  private final Set<Column> referring = new HashSet<>();
  private final Map<Column, Dash> dashes = new HashMap<>();
  private final Set<Column> names = new HashSet<>();
  private final Set<Field> asked = new HashSet<>();

  ColumnTraits(Extent extent, ExportOptions options) {
    this.extent = extent;
    Schema schema = extent.schema();
    int roles = 0;
    for (Link link : schema.links()) {
      referring.addAll(link.from());
      if (link.role() != null) {
        Dash dash = Dash.ofRole(roles++);
        link.from().forEach(column -> dashes.putIfAbsent(column, dash));
      }
    }
    schema.tables().forEach(table -> names.addAll(findNames(table)));
    schema.fields().stream().filter(f -> !extent.marked(f.type()).isEmpty()).forEach(asked::add);
    options.colourField(schema).ifPresent(field -> asked.add(field.field()));
  }

  private List<Column> findNames(Table table) {
    int records = extent.graph().records(table).size();
    for (Pattern pattern : NAMES) {
      Stream<Column> found =
          table.columns().stream()
              .filter(column -> pattern.matcher(column.name()).find())
              .filter(column -> 2L * extent.graph().dictionary(column.field()).size() >= records);
      List<Column> columns = found.limit(pattern.equals(PERSON) ? 2 : 1).toList();
      if (!columns.isEmpty()) {
        return columns;
      }
    }
    return List.of();
  }

  boolean isKey(Column column) {
    return extent.schema().columnsOf(column.field()).size() > 1;
  }

  boolean refers(Column column) {
    return referring.contains(column);
  }

  Dash dash(Column column) {
    return dashes.getOrDefault(column, Dash.SOLID);
  }

  boolean isName(Column column) {
    return names.contains(column);
  }

  /** Whether its field is selected in, or gives the colours. */
  boolean isAsked(Column column) {
    return asked.contains(column.field());
  }

  /** Whether a picture keeps it however much else is folded. */
  boolean isVital(Column column) {
    return isKey(column) || isAsked(column);
  }
}
