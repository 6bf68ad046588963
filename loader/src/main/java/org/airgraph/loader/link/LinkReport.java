package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.airgraph.loader.LoadReport;
import org.airgraph.model.Column;
import org.airgraph.model.CompositeKey;
import org.airgraph.model.Field;
import org.airgraph.model.Link;
import org.airgraph.model.Role;
import org.airgraph.model.Schema;
import org.airgraph.model.Table;
import org.jspecify.annotations.Nullable;

/** Tells the user what was linked and why, and what was kept apart. */
final class LinkReport {
  private static final int NAMES_LISTED = 8;
  private static final int PLAIN_LINKS_LISTED = 40;

  private final LinkedTables data;
  private final Schema schema;
  private final LoadReport report;

  LinkReport(LinkedTables data, Schema schema, LoadReport report) {
    this.data = data;
    this.schema = schema;
    this.report = report;
  }

  /** One line per link, with the rows that have no match if {@code coverage} knows them. */
  void links(List<Reference> references, Map<Link, Coverage> coverage) {
    Map<List<List<Column>>, Reference> byColumns = new HashMap<>();
    for (Reference reference : references) {
      Link link = data.link(reference);
      byColumns.putIfAbsent(List.of(link.from(), link.to()), reference);
    }
    int plain = 0;
    for (Link link : schema.links()) {
      Reference reference = byColumns.get(List.of(link.from(), link.to()));
      if (reference != null) {
        Coverage covered = coverage.get(data.link(reference));
        boolean remarkable =
            reference.reason() == Reference.Reason.VALUES
                || (covered != null && covered.unmatchedRows() > 0);
        if (remarkable || ++plain <= PLAIN_LINKS_LISTED) {
          describe(link, reference, covered);
        }
      }
    }
    if (plain > PLAIN_LINKS_LISTED) {
      report.note(
          (plain - PLAIN_LINKS_LISTED) + " more links match on every row; 'model' lists them.");
    }
  }

  private void describe(Link link, Reference reference, @Nullable Coverage coverage) {
    String from = LinkSyntax.write(reference.from());
    String text =
        "Linked %s to %s%s (%s)"
            .formatted(
                from,
                LinkSyntax.write(reference.to()),
                link.role() == null ? "" : " in the role " + link.role(),
                reference.reason().text);
    String option =
        reference.reason() == Reference.Reason.GIVEN ? "" : LinkSyntax.option("--unlink", from);
    if (coverage == null || coverage.unmatchedRows() == 0) {
      report.note(text + ".", option);
    } else if (coverage.matchedKeys() == 0) {
      report.warn(text + ", but none of its keys has a match.", option);
    } else {
      double percent = 100.0 * coverage.unmatchedRows() / reference.fromTable().rowCount();
      report.note(
          String.format(
              Locale.ROOT,
              "%s; no match for %,d %s (%s %%).",
              text,
              coverage.unmatchedRows(),
              coverage.unmatchedRows() == 1 ? "row" : "rows",
              percent < 0.05 ? "under 0.1" : String.format(Locale.ROOT, "%.1f", percent)),
          option);
    }
  }

  void syntheticKeys() {
    for (CompositeKey key : schema.compositeKeys()) {
      report.warn(
          "The tables %s share several fields, and are linked by the synthetic key %s."
              .formatted(members(key), key.name()));
    }
  }

  /** The hidden tables that no composite link accounts for. */
  void hiddenTables() {
    for (CompositeKey key : schema.compositeKeys()) {
      Set<Integer> types =
          key.members().stream().map(m -> m.role().table().type()).collect(Collectors.toSet());
      if (schema.links().stream()
          .noneMatch(
              link ->
                  link.from().size() > 1
                      && types.contains(link.from().get(0).table())
                      && types.contains(link.to().get(0).table()))) {
        report.note(
            "The tables %s are associated by the combination %s."
                .formatted(members(key), key.name()));
      }
    }
  }

  /** Says how to select in a table that another reaches by roles alone. */
  void contestedTables() {
    Map<List<Table>, List<Link>> byTables = new LinkedHashMap<>();
    for (Link link : schema.links()) {
      List<Table> ends =
          List.of(schema.tableOf(link.from().get(0)), schema.tableOf(link.to().get(0)));
      byTables.computeIfAbsent(ends, pair -> new ArrayList<>()).add(link);
    }
    byTables.forEach(
        (ends, links) -> {
          if (links.size() > 1 && links.stream().allMatch(link -> link.role() != null)) {
            report.note(
                "To select %s by a column of %s, write %s."
                    .formatted(
                        ends.get(0).name(),
                        ends.get(1).name(),
                        links.stream()
                            .map(link -> link.role() + ".COLUMN")
                            .collect(Collectors.joining(" or "))));
          }
        });
  }

  /** The names that columns share without being linked, and the tables that have no link. */
  void keptApart() {
    Map<String, List<Field>> fieldsByName = new TreeMap<>();
    for (Table table : schema.tables()) {
      for (Column column : table.columns()) {
        fieldsByName.computeIfAbsent(column.name(), n -> new ArrayList<>()).add(column.field());
      }
    }
    fieldsByName.values().removeIf(fields -> fields.stream().distinct().count() == 1);
    String option = "--link TABLE.COLUMN=TABLE.COLUMN";
    if (!fieldsByName.isEmpty()) {
      report.note(
          "Kept apart although named alike, and so called table.column: "
              + abridged(List.copyOf(fieldsByName.keySet()))
              + ".",
          option);
    }
    List<String> alone = new ArrayList<>(schema.tables().stream().map(Table::name).toList());
    for (Link link : schema.links()) {
      if (link.from().get(0).table() != link.to().get(0).table()) {
        alone.remove(schema.tableOf(link.from().get(0)).name());
        alone.remove(schema.tableOf(link.to().get(0)).name());
      }
    }
    if (schema.tables().size() > 1 && !alone.isEmpty()) {
      report.note("Not linked to any other table: " + abridged(alone) + ".", option);
    }
  }

  private static String members(CompositeKey key) {
    return abridged(key.members().stream().map(CompositeKey.Member::role).map(Role::name).toList());
  }

  private static String abridged(List<String> names) {
    return LoadReport.some(names, NAMES_LISTED);
  }
}
