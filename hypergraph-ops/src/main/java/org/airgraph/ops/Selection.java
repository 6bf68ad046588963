package org.airgraph.ops;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Lazy;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Schema;
import org.airgraph.model.Step;
import org.airgraph.model.Value;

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
public final class Selection extends Operators {
  private final Hypergraph graph;
  private final Outcome start;

  /** Oldest first, with at most one per field. */
  private final List<Restriction> restrictions;

  private final Lazy<Function<Role, Step>> plans;

  Selection(Hypergraph graph, Outcome start, List<Restriction> restrictions) {
    this.graph = graph;
    this.start = start;
    this.restrictions = restrictions;
    this.plans = Lazy.of(() -> start.plan(graph, restrictions));
  }

  /** Nothing selected: every record is possible. */
  public static Selection of(Hypergraph graph) {
    return new Selection(graph, new Outcome.Everything(), List.of());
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
  @Override
  public FieldView field(String field) {
    return field(schema().field(field));
  }

  public FieldView field(RoleField field) {
    return FieldView.of(new AtomStates(new StatePlans(this, field), null));
  }

  /** Several fields with their frequencies counted at once, in one pass over each table. */
  public List<FieldView> fields(Collection<RoleField> fields) {
    return graph instanceof Remote remote
        ? RemoteValues.views(remote, this, fields, false, Remote.ALL_VALUES)
        : AtomStates.counted(this, fields).stream().map(FieldView::of).toList();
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
    return Descriptions.parts(this, Descriptions.MOST_VALUES);
  }

  /** Like {@link #describe()}, but a long list of values is spelled out instead of counted. */
  public List<String> describeFully() {
    return Descriptions.parts(this, Integer.MAX_VALUE);
  }

  /** The snapshot that this selection reads. */
  @Override
  public Hypergraph graph() {
    return graph;
  }

  @Override
  public Schema schema() {
    return graph.schema();
  }

  @Override
  public String toString() {
    return Descriptions.whole(this, Descriptions.MOST_VALUES);
  }

  /** The plan for {@link #picked}. */
  @Override
  public Optional<Step> pickIn(RoleField field) {
    return restrictions.stream()
        .filter(restriction -> restriction.node().equals(field))
        .map(Restriction::step)
        .findFirst();
  }

  @Override
  List<Restriction> restrictions() {
    return restrictions;
  }

  Outcome start() {
    return start;
  }

  @Override
  Selection with(List<Restriction> others) {
    return new Selection(graph, start, List.copyOf(others));
  }
}
