package org.airgraph.direct;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.airgraph.model.Column;
import org.airgraph.model.Criterion;
import org.airgraph.model.RoleField;
import org.airgraph.model.Step;
import org.airgraph.model.Value;
import org.airgraph.ops.Remote;

/**
 * Writes the steps of one statement as SQL. A set of records becomes a named subquery, reduced by
 * semi-joins to the columns that are asked of it; a set of atoms becomes a condition on a cell, or
 * a query for its values.
 */
final class StepSql {
  private final Lookups lookups;
  private final Mapping mapping;
  private final Sql sql = new Sql();

  /** Each follows those that it depends on. */
  private final Map<Step, Records> named = new LinkedHashMap<>();

  /** A named subquery for a set of records. */
  final class Records {
    final String name;
    private final int type;
    private final String condition;
    private final Set<Column> columns = new LinkedHashSet<>();

    private Records(int type, String condition) {
      this.name = sql.name("records");
      this.type = type;
      this.condition = condition;
    }

    /** The name of a column, which holds its {@link SqlColumn#key}. */
    String key(Column column) {
      columns.add(column);
      return "c" + column.index();
    }

    /** A column's cell, in which a blank is null. */
    String cell(Column column) {
      return cell(name, column);
    }

    String cell(String alias, Column column) {
      return mapping.column(column).cell(alias + "." + key(column));
    }

    private String definition() {
      boolean whole = condition.equals("TRUE");
      String cells =
          Sql.list(
              columns.stream()
                  .map(column -> mapping.column(column).key() + " AS c" + column.index()));
      return "%s AS %s(SELECT %s FROM %s%s)"
          .formatted(
              name,
              whole && mapping.dialect().sharesSubqueries() ? "NOT MATERIALIZED " : "",
              columns.isEmpty() ? "1 AS one" : cells,
              mapping.table(type).from(),
              whole ? "" : " WHERE " + condition);
    }
  }

  StepSql(Lookups lookups) {
    this.lookups = lookups;
    this.mapping = lookups.mapping();
  }

  Sql sql() {
    return sql;
  }

  Lookups lookups() {
    return lookups;
  }

  Mapping mapping() {
    return mapping;
  }

  /** The statement for a query that uses these steps. */
  Sql.Bound finish(String query) {
    String with =
        named.values().stream()
            .map(Records::definition)
            .collect(Collectors.joining(",\n  ", "WITH ", "\n"));
    return sql.finish(named.isEmpty() ? query : with + query);
  }

  Records records(Step step) {
    Records records = named.get(step);
    if (records == null) {
      records = new Records(step.type(), isRecord(step));
      named.put(step, records);
    }
    return records;
  }

  /** The condition that a row of the step's table is in the set; null counts as false. */
  String isRecord(Step step) {
    return isRecord(step, Set.of());
  }

  /** The row is known to be in the sets {@code given} too. */
  private String isRecord(Step step, Set<Step> given) {
    if (step instanceof Step.All) {
      return "TRUE";
    } else if (step instanceof Step.Holding holding) {
      SqlColumn column = mapping.column(holding.column());
      return Sql.and(
          conjuncts(holding.atoms())
              .map(
                  atoms -> {
                    // On the way out, a table is offered the keys that it sent in itself.
                    boolean own =
                        atoms instanceof Step.HeldBy held
                            && held.column().equals(holding.column())
                            && conjuncts(held.records()).allMatch(given::contains);
                    return own || !excludesBlanks(atoms)
                        ? Sql.and(
                            Stream.of(
                                column.cell() + " IS NOT NULL",
                                own ? "TRUE" : isAtom(atoms, column.key())))
                        : isAtom(atoms, column.key());
                  }));
    } else if (step instanceof Step.Joining joining) {
      return exists(joining);
    } else if (step instanceof Step.Ring ring) {
      return Sql.and(Stream.of(isRecord(ring.sides().get(0).records(), given), closes(ring)));
    } else if (step instanceof Step.Missing missing) {
      return mapping.column(missing.column()).cell() + " IS NULL";
    } else if (step instanceof Step.And) {
      List<Step> all = conjuncts(step).distinct().toList();
      return Sql.and(
          all.stream()
              .map(
                  one ->
                      isRecord(
                          one,
                          all.stream()
                              .filter(other -> !other.equals(one))
                              .collect(Collectors.toSet()))));
    } else if (step instanceof Step.Or or) {
      return Sql.or(or.operands().stream().map(this::isRecord));
    } else if (step instanceof Step.Except except) {
      return Sql.and(Stream.of(isRecord(except.kept()), isNoRecord(except.removed())));
    }
    throw Remote.refusal("A selection by id");
  }

  /** Engines make an anti-join of NOT EXISTS alone. */
  private String isNoRecord(Step step) {
    if (step instanceof Step.Or or) {
      return Sql.and(or.operands().stream().map(this::isNoRecord));
    } else if (step instanceof Step.Holding holding) {
      return isNoAtom(holding.atoms(), mapping.column(holding.column()).cell());
    }
    return step instanceof Step.Joining joining ? "NOT " + exists(joining) : not(isRecord(step));
  }

  private String exists(Step.Joining joining) {
    return exists(
        joining.columns().stream().map(column -> mapping.column(column).key()).toList(),
        joining.partners(),
        joining.partnerColumns());
  }

  /** The other sides are joined first, which leaves a semi-join on the fields of the first. */
  private String closes(Step.Ring ring) {
    Map<RoleField, String> cells = new HashMap<>();
    List<String> from = new ArrayList<>();
    List<String> agreements = new ArrayList<>();
    for (Step.Ring.Side side : ring.sides().subList(1, ring.sides().size())) {
      Records records = records(side.records());
      String alias = sql.name("side");
      from.add(records.name + " " + alias);
      side.columns()
          .forEach(
              (field, column) -> {
                String cell = records.cell(alias, column);
                String earlier = cells.putIfAbsent(field, cell);
                agreements.add(earlier == null ? "TRUE" : earlier + " = " + cell);
              });
    }
    List<String> keys = new ArrayList<>();
    List<String> matches = new ArrayList<>();
    ring.sides()
        .get(0)
        .columns()
        .forEach(
            (field, column) -> {
              if (cells.containsKey(field)) {
                matches.add("ring.k" + keys.size() + " = " + mapping.column(column).key());
                keys.add(cells.get(field) + " AS k" + keys.size());
              }
            });
    return "EXISTS (SELECT 1 FROM (SELECT %s FROM %s WHERE %s) ring WHERE %s)"
        .formatted(
            Sql.list(keys.stream()),
            Sql.list(from.stream()),
            Sql.and(agreements.stream()),
            Sql.and(matches.stream()));
  }

  private String exists(List<String> cells, Step partners, List<Column> columns) {
    Records records = records(partners);
    List<String> theirs = columns.stream().map(records::cell).toList();
    return "EXISTS (SELECT 1 FROM " + records.name + " WHERE " + Sql.equal(theirs, cells) + ")";
  }

  /** Whether the empty text fails the step's condition without a test of its own. */
  private static boolean excludesBlanks(Step atoms) {
    return atoms instanceof Step.HeldBy
        || (atoms instanceof Step.Matching matching
            && !(matching.criterion() instanceof Criterion.Range range
                && range.test(Value.ofText(""))))
        || (atoms instanceof Step.Or or
            && or.operands().stream().allMatch(StepSql::excludesBlanks));
  }

  /** The condition that a cell of the step's field is in the set; null counts as false. */
  String isAtom(Step step, String cell) {
    if (step instanceof Step.All) {
      return cell + " IS NOT NULL";
    } else if (step instanceof Step.Matching matching) {
      return mapping.field(step.type()).type().meets(cell, lookups.sendable(matching), sql);
    } else if (isHeld(step)) {
      return cell + " IN (" + union(step) + ")";
    } else if (step instanceof Step.And and) {
      return Sql.and(and.operands().stream().map(one -> isAtom(one, cell)));
    } else if (step instanceof Step.Or or) {
      return Sql.or(or.operands().stream().map(one -> isAtom(one, cell)));
    } else if (step instanceof Step.Except except) {
      return Sql.and(Stream.of(isAtom(except.kept(), cell), isNoAtom(except.removed(), cell)));
    }
    throw Remote.refusal("A selection by id");
  }

  private String isNoAtom(Step step, String cell) {
    if (step instanceof Step.Or or) {
      return Sql.and(or.operands().stream().map(one -> isNoAtom(one, cell)));
    }
    return step instanceof Step.HeldBy held
        ? "NOT " + exists(List.of(cell), held.records(), List.of(held.column()))
        : not(isAtom(step, cell));
  }

  /**
   * A query for a set of atoms, as the column {@code v}, perhaps with nulls. A value comes once for
   * each cell of the records that it is taken from.
   */
  String cells(Step step) {
    if (step instanceof Step.HeldBy held) {
      Records records = records(held.records());
      return "SELECT " + records.cell(held.column()) + " AS v FROM " + records.name;
    } else if (step instanceof Step.All) {
      return Sql.unionAll(
          mapping.columnsOf(step.type()).stream()
              .map(column -> cells(new Step.HeldBy(column, new Step.All(column.table())))));
    } else if (step instanceof Step.Or or && !or.operands().isEmpty()) {
      return Sql.unionAll(or.operands().stream().map(this::cells));
    }
    Step source = source(step);
    String alias = sql.name("atoms");
    return "SELECT v FROM (%s) %s WHERE %s"
        .formatted(cells(source), alias, beyond(step, source, alias + ".v"));
  }

  /** Like {@link #cells}, but only for which values there are. */
  private String union(Step atoms) {
    return String.join(" UNION ", parts(atoms).stream().map(this::cells).toList());
  }

  /** The number of atoms in a set, as the end of a select list. */
  String size(Step atoms) {
    return parts(atoms).size() > 1
        ? "count(v) FROM (" + union(atoms) + ") atoms"
        : "count(v) FROM (SELECT DISTINCT v FROM (" + union(atoms) + ") cells) atoms";
  }

  /** The operands of a union, less the keys that a table was sent by another of them. */
  private static List<Step> parts(Step atoms) {
    if (!(atoms instanceof Step.Or or) || or.operands().isEmpty()) {
      return List.of(atoms);
    }
    return or.operands().stream()
        .filter(part -> or.operands().stream().noneMatch(other -> isSentBy(part, other)))
        .toList();
  }

  private static boolean isSentBy(Step atoms, Step sender) {
    return atoms instanceof Step.HeldBy held
        && conjuncts(held.records())
            .anyMatch(
                condition ->
                    condition instanceof Step.Holding holding
                        && holding.column().equals(held.column())
                        && conjuncts(holding.atoms()).anyMatch(sender::equals));
  }

  /** A set that can be listed, and that holds all of a step. */
  private static Step source(Step step) {
    if (step instanceof Step.Except except) {
      return source(except.kept());
    }
    return conjuncts(step).filter(StepSql::isHeld).findFirst().orElse(new Step.All(step.type()));
  }

  /** What a cell of the {@link #source} must also meet to be in the step. */
  private String beyond(Step step, Step source, String cell) {
    if (step instanceof Step.Except except) {
      return Sql.and(
          Stream.of(beyond(except.kept(), source, cell), isNoAtom(except.removed(), cell)));
    }
    return Sql.and(
        conjuncts(step).filter(one -> !one.equals(source)).map(one -> isAtom(one, cell)));
  }

  private static boolean isHeld(Step step) {
    return step instanceof Step.HeldBy
        || (step instanceof Step.Or or
            && !or.operands().isEmpty()
            && or.operands().stream().allMatch(StepSql::isHeld));
  }

  private static Stream<Step> conjuncts(Step step) {
    return step instanceof Step.And and
        ? and.operands().stream().flatMap(StepSql::conjuncts)
        : Stream.of(step);
  }

  static String not(String condition) {
    return "NOT COALESCE(" + condition + ", FALSE)";
  }
}
