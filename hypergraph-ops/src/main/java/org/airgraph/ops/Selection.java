package org.airgraph.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.airgraph.model.AirId;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Criterion;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Lazy;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Schema;
import org.airgraph.model.Step;
import org.airgraph.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * An immutable choice of values per field: OR within a field, AND across fields. Every operator
 * returns a new selection, and threads may share one. Nothing is computed until it is read.
 *
 * <pre>{@code
 * Selection part = graph.select("prtID", 998);
 * Selection cheapest = part.select("catPrice", part.field("catPrice").min());
 * cheapest.table("Supplier").records().forEach(System.out::println);
 * }</pre>
 *
 * <p>A field is named as in {@link Schema#field}. A value is a {@link Value}, its text as shown, or
 * an equal number or date. An unknown field or value is a {@link BadInputException}. Selections
 * that contradict each other leave nothing possible; {@link Session} lets the newest win instead.
 */
public final class Selection {
  private final Hypergraph graph;
  private final Outcome start;

  /** Oldest first, with at most one per field. */
  private final List<Restriction> restrictions;

  private final Lazy<Function<Role, Step>> plans;

  private Selection(Hypergraph graph, Outcome start, List<Restriction> restrictions) {
    this.graph = graph;
    this.start = start;
    this.restrictions = restrictions;
    this.plans = Lazy.of(() -> start.plan(graph, restrictions));
  }

  /** Nothing selected: every record is possible. */
  public static Selection of(Hypergraph graph) {
    return new Selection(graph, new Outcome.Everything(), List.of());
  }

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
    return graph instanceof Remote ? pick(field, atoms) : select(field, graph.run(atoms));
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
    return select(field, search.criterion(this, field));
  }

  /** Picks by conditions such as {@code "price>=10"}; see {@link Conditions}. */
  public Selection where(String... conditions) {
    return Conditions.apply(this, List.of(conditions), List.of());
  }

  /** Picks atoms and keeps records by id: OR within one field or table, AND across them. */
  public Selection selectIds(AirId... ids) {
    Remote.refuse(graph, "A selection by id");
    return IdPicks.apply(this, Arrays.asList(ids));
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
        ? this
        : select(view.field(), view.alternativePlan());
  }

  /** Picks the alternative and the excluded values; without any, nothing changes. */
  public Selection selectExcluded(String field) {
    FieldView view = field(field);
    Step others =
        new Step.Except(view.allPlan(), pickIn(view.field()).orElseGet(view::possiblePlan));
    return graph.size(others) == 0 ? this : select(view.field(), others);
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
    return graph.size(after) == 0 ? clear(field) : select(field, after);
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
    return and(RecordFilters.missing(graph, column));
  }

  /** Keeps the records whose key in {@code table.column} is filled in but has no partner. */
  public Selection unmatched(String column) {
    return and(RecordFilters.unmatched(graph, column));
  }

  /** Keeps the records of a table or role that pass a test, which sees all of them. */
  public Selection filter(String table, Predicate<AirRecord> test) {
    return and(RecordFilters.passing(graph, table, test));
  }

  /** Keeps records by their instances. */
  public Selection keep(Role role, CodeSet records) {
    return and(RecordFilters.listed(graph, role, records));
  }

  /** Keeps the records that a plan stands for; in a direct query, only on this snapshot. */
  Selection keep(Role role, Step records) {
    if (!(graph instanceof Remote)) {
      return keep(role, graph.run(records));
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
    return with(restrictions.stream().filter(other -> !other.node().equals(field)).toList());
  }

  /** Lifts everything. */
  public Selection clear() {
    return of(graph);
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

  /**
   * The same selection on another snapshot, such as the data after a merge or a reload. Values are
   * found again by value. Records keep their ids through a merge, and after a reload are found
   * again by their cells. A part whose field or table is gone is dropped.
   */
  public Selection on(Hypergraph snapshot) {
    return on(snapshot, new IdentityHashMap<>());
  }

  /** The same, with the parts that have been moved there for other selections. */
  Selection on(Hypergraph snapshot, IdentityHashMap<Restriction, Optional<Restriction>> moved) {
    List<Restriction> rebound = new ArrayList<>();
    for (Restriction restriction : restrictions) {
      moved.computeIfAbsent(restriction, part -> part.on(snapshot)).ifPresent(rebound::add);
    }
    Outcome outcome =
        start instanceof Outcome.Combined combined
            ? new Outcome.Combined(
                combined.operator(),
                combined.left().on(snapshot, moved),
                combined.right().on(snapshot, moved))
            : start;
    return new Selection(snapshot, outcome, List.copyOf(rebound));
  }

  /** A field's values with their states. */
  public FieldView field(String field) {
    return field(schema().field(field));
  }

  public FieldView field(RoleField field) {
    return new FieldView(this, field, null);
  }

  /** Several fields with their frequencies counted at once, in one pass over each table. */
  public List<FieldView> fields(Collection<RoleField> fields) {
    return graph instanceof Remote remote
        ? RemoteValues.views(remote, this, fields, false, Remote.ALL_VALUES)
        : FieldView.counted(this, fields);
  }

  /**
   * Some fields, for a summary: a direct query fetches at once their counts, those of all tables,
   * and {@link FieldView#somePossibleValues} up to a limit.
   */
  public List<FieldView> overview(List<RoleField> fields, int valuesPerField) {
    return graph instanceof Remote remote
        ? RemoteValues.views(remote, this, fields, true, valuesPerField)
        : fields.stream().map(this::field).toList();
  }

  /**
   * Has a direct query count the possible records of all tables at once, not each when it is read.
   */
  public void countTables() {
    if (graph instanceof Remote remote) {
      remote.ask(schema().roles().stream().map(this::plan).toList(), List.of(), 0);
    }
  }

  /** The possible records of a table or role. */
  public TableView table(String table) {
    return table(schema().role(table));
  }

  public TableView table(Role role) {
    return new TableView(this, role);
  }

  /** The instances of the possible records of a role. */
  public CodeSet records(Role role) {
    return graph.run(plan(role));
  }

  /** The plan for {@link #records}. */
  public Step plan(Role role) {
    return plans.get().apply(role);
  }

  /** The fields in which something is picked, oldest first. */
  public List<RoleField> selectedFields() {
    return restricted().stream()
        .filter(RoleField.class::isInstance)
        .map(RoleField.class::cast)
        .toList();
  }

  /** The fields in which something is picked, and the roles of which only some records are kept. */
  public List<Node> restricted() {
    return restrictions.stream().map(Restriction::node).toList();
  }

  /** The atoms picked in a field, possible or not; empty if it has no selection. */
  public Optional<CodeSet> picked(RoleField field) {
    return pickIn(field).map(graph::run);
  }

  /** Whether nothing is selected. */
  public boolean isClear() {
    return restrictions.isEmpty() && start instanceof Outcome.Everything;
  }

  /** Whether this starts from a union, an intersection or a difference of selections. */
  boolean isCombined() {
    return start instanceof Outcome.Combined;
  }

  /**
   * Whether the possible records of all tables are those of whole rows of the join. An intersection
   * or a difference of selections can leave a record without its partners.
   */
  public boolean keepsPartners() {
    return !(start instanceof Outcome.Combined combined)
        || (combined.operator() == Outcome.Operator.UNION
            && combined.left().keepsPartners()
            && combined.right().keepsPartners());
  }

  /** Whether some part of the selection is met by no record, as when two contradict each other. */
  public boolean isConflicting() {
    List<List<Step>> perPart =
        restrictions.stream()
            .map(
                part ->
                    part.node() instanceof RoleField field
                        ? field.holders().stream().map(holder -> plan(holder.role())).toList()
                        : List.of(plan((Role) part.node())))
            .toList();
    if (graph instanceof Remote remote) {
      remote.ask(perPart.stream().flatMap(List::stream).toList(), List.of(), 0);
    }
    return perPart.stream()
        .anyMatch(plans -> plans.stream().allMatch(plan -> graph.size(plan) == 0));
  }

  /** Each part in words, such as {@code prtID = 998}, oldest first. */
  public List<String> describe() {
    return describe(Descriptions.MOST_VALUES);
  }

  /** Like {@link #describe()}, but a long list of values is spelled out instead of counted. */
  public List<String> describeFully() {
    return describe(Integer.MAX_VALUE);
  }

  private List<String> describe(int mostValues) {
    List<String> parts = new ArrayList<>();
    if (start instanceof Outcome.Combined combined) {
      String operator = combined.operator().name().toLowerCase(Locale.ROOT);
      parts.add(
          "%s of (%s) and (%s)"
              .formatted(
                  operator, combined.left().words(mostValues), combined.right().words(mostValues)));
    }
    for (Restriction restriction : restrictions) {
      parts.add(
          restriction.node() instanceof RoleField field
              ? Descriptions.of(field, restriction.step(), graph, mostValues)
              : restriction.description().get());
    }
    return parts;
  }

  private String words(int mostValues) {
    return isClear() ? "nothing selected" : String.join("; ", describe(mostValues));
  }

  /** The snapshot that this selection reads. */
  public Hypergraph graph() {
    return graph;
  }

  public Schema schema() {
    return graph.schema();
  }

  @Override
  public String toString() {
    return words(Descriptions.MOST_VALUES);
  }

  Selection pick(RoleField field, Step atoms) {
    return clear(field).and(Restriction.pick(graph, field, atoms));
  }

  /** The plan for {@link #picked}. */
  public Optional<Step> pickIn(RoleField field) {
    return restrictions.stream()
        .filter(restriction -> restriction.node().equals(field))
        .map(Restriction::step)
        .findFirst();
  }

  List<Restriction> restrictions() {
    return restrictions;
  }

  Outcome start() {
    return start;
  }

  Selection with(List<Restriction> others) {
    return new Selection(graph, start, List.copyOf(others));
  }

  private Selection and(Restriction added) {
    List<Restriction> all = new ArrayList<>(restrictions);
    all.add(added);
    return with(all);
  }

  private Selection combine(Outcome.Operator operator, Selection other) {
    Selection right = other.graph.equals(graph) ? other : other.on(graph);
    return new Selection(graph, new Outcome.Combined(operator, this, right), List.of());
  }

  private ValueLookup lookup(RoleField field) {
    return new ValueLookup(graph, field);
  }
}
