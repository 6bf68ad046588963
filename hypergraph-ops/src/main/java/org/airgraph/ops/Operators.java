package org.airgraph.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.airgraph.model.AirId;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Criterion;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Schema;
import org.airgraph.model.Step;
import org.airgraph.model.Value;
import org.jspecify.annotations.Nullable;

/** The half of a {@link Selection} that makes other selections of it. */
abstract sealed class Operators permits Selection {
  abstract Hypergraph graph();

  abstract Schema schema();

  abstract FieldView field(String field);

  abstract Optional<Step> pickIn(RoleField field);

  abstract List<Restriction> restrictions();

  abstract Selection with(List<Restriction> others);

  /** Picks these values, in place of what was picked in the field. A collection may hold them. */
  public Selection select(String field, Object... values) {
    RoleField target = schema().field(field);
    return select(target, lookup(target).oneOf(values));
  }

  /** Picks the values that meet a criterion. */
  public Selection select(RoleField field, Criterion criterion) {
    return pick(field, new Step.Matching(field.field(), criterion));
  }

  /** Picks atoms by their codes. With none, nothing is possible. */
  public Selection select(RoleField field, CodeSet atoms) {
    return pick(field, new Step.Listed(field.field().type(), atoms));
  }

  /** Picks the atoms that a plan stands for. */
  public Selection select(RoleField field, Step atoms) {
    return graph() instanceof Remote ? pick(field, atoms) : select(field, graph().run(atoms));
  }

  /** Picks the values from {@code low} to {@code high}, both included; null leaves an end open. */
  public Selection selectRange(String field, @Nullable Object low, @Nullable Object high) {
    RoleField target = schema().field(field);
    ValueLookup lookup = lookup(target);
    return select(
        target,
        new Criterion.Range(
            low == null ? null : lookup.bound(low),
            true,
            high == null ? null : lookup.bound(high),
            true));
  }

  /** Picks the values that pass a test. */
  public Selection selectWhere(String field, Predicate<Value> test) {
    return select(schema().field(field), new Criterion.Passing("passes a predicate", test));
  }

  /** Picks the values that a {@link Search} pattern finds. */
  public Selection search(String field, String pattern) {
    return search(schema().field(field), Search.of(pattern));
  }

  public Selection search(RoleField field, Search search) {
    return select(field, search.criterion(self(), field));
  }

  /** Picks by conditions such as {@code "price>=10"}; see {@link Conditions}. */
  public Selection where(String... conditions) {
    return Conditions.apply(self(), List.of(conditions), List.of());
  }

  /** Picks atoms and keeps records by id: OR within one field or table, AND across them. */
  public Selection selectIds(AirId... ids) {
    Remote.refuse(graph(), "A selection by id");
    return IdPicks.apply(self(), Arrays.asList(ids));
  }

  /** Picks every value; this rules out the records that have none. */
  public Selection selectAll(String field) {
    RoleField target = schema().field(field);
    return pick(target, new Step.All(target.field().type()));
  }

  /** Picks the values that possible records hold. */
  public Selection selectPossible(String field) {
    FieldView view = field(field);
    return select(view.field(), view.possiblePlan());
  }

  /** Picks the alternatives; without any, nothing changes. */
  public Selection selectAlternative(String field) {
    FieldView view = field(field);
    return view.longCount(State.ALTERNATIVE) == 0
        ? self()
        : select(view.field(), view.alternativePlan());
  }

  /** Picks the alternative and the excluded values; without any, nothing changes. */
  public Selection selectExcluded(String field) {
    FieldView view = field(field);
    Step others =
        new Step.Except(view.allPlan(), pickIn(view.field()).orElseGet(view::possiblePlan));
    return graph().size(others) == 0 ? self() : select(view.field(), others);
  }

  /** Flips whether each value is picked; when none is left, the field is cleared. */
  public Selection toggle(String field, Object... values) {
    RoleField target = schema().field(field);
    return toggle(target, new Step.Matching(target.field(), lookup(target).oneOf(values)));
  }

  /** Flips atoms by their codes. */
  public Selection toggle(RoleField field, CodeSet atoms) {
    return toggle(field, new Step.Listed(field.field().type(), atoms));
  }

  private Selection toggle(RoleField field, Step atoms) {
    Step after = pickIn(field).map(before -> Step.eitherAlone(before, atoms)).orElse(atoms);
    return graph().size(after) == 0 ? clear(field) : select(field, after);
  }

  /** Takes values out of what is picked in the field, or out of all its values. */
  public Selection exclude(String field, Object... values) {
    RoleField target = schema().field(field);
    Step removed = new Step.Matching(target.field(), lookup(target).oneOf(values));
    Step kept = pickIn(target).orElse(new Step.All(target.field().type()));
    return pick(target, new Step.Except(kept, removed));
  }

  /** Keeps the records that have no value in a field or {@code table.column}. */
  public Selection missing(String column) {
    return and(RecordFilters.missing(graph(), column));
  }

  /** Keeps the records whose key in {@code table.column} is filled in but has no partner. */
  public Selection unmatched(String column) {
    return and(RecordFilters.unmatched(graph(), column));
  }

  /** Keeps the records of a table or role that pass a test, which sees all of them. */
  public Selection filter(String table, Predicate<AirRecord> test) {
    return and(RecordFilters.passing(graph(), table, test));
  }

  /** Keeps records by their instances. */
  public Selection keep(Role role, CodeSet records) {
    return and(RecordFilters.listed(graph(), role, records));
  }

  /** Keeps the records that a plan stands for; in a direct query, only on this snapshot. */
  Selection keep(Role role, Step records) {
    if (!(graph() instanceof Remote)) {
      return keep(role, graph().run(records));
    }
    return and(
        new Restriction(
            role,
            records,
            () -> "some of " + role,
            other -> {
              throw Remote.refusal("A choice of records");
            }));
  }

  /** Lifts the selection in one field. */
  public Selection clear(String field) {
    return clear(schema().field(field));
  }

  public Selection clear(RoleField field) {
    return with(restrictions().stream().filter(other -> !other.node().equals(field)).toList());
  }

  /** Lifts everything. */
  public Selection clear() {
    return Selection.of(graph());
  }

  /** In each table, the records that either selection leaves. */
  public Selection union(Selection other) {
    return combine(Outcome.Operator.UNION, other);
  }

  /** In each table, the records that both selections leave. */
  public Selection intersect(Selection other) {
    return combine(Outcome.Operator.INTERSECTION, other);
  }

  /** In each table, the records that this selection leaves and the other does not. */
  public Selection difference(Selection other) {
    return combine(Outcome.Operator.DIFFERENCE, other);
  }

  Selection pick(RoleField field, Step atoms) {
    return clear(field).and(Restriction.pick(graph(), field, atoms));
  }

  Selection and(Restriction added) {
    List<Restriction> all = new ArrayList<>(restrictions());
    all.add(added);
    return with(all);
  }

  private Selection combine(Outcome.Operator operator, Selection other) {
    Selection right = other.graph().equals(graph()) ? other : other.on(graph());
    return new Selection(graph(), new Outcome.Combined(operator, self(), right), List.of());
  }

  private ValueLookup lookup(RoleField field) {
    return new ValueLookup(graph(), field);
  }

  private Selection self() {
    return (Selection) this;
  }
}
