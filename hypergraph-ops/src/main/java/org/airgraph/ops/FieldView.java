package org.airgraph.ops;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.model.AirId;
import org.airgraph.model.AtomOrder;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Column;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Frequencies;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Lazy;
import org.airgraph.model.Role;
import org.airgraph.model.RoleColumn;
import org.airgraph.model.RoleField;
import org.airgraph.model.Step;
import org.airgraph.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * A field's values under one selection. Each part is computed when first read. Safe for threads.
 */
public final class FieldView {
  /** The orders in which values can be listed. */
  public enum Order {
    /** By first appearance, which is the order of the ids. */
    LOAD,
    /** By number, then by text. */
    VALUE,
    /** Most frequent first, then by value. */
    FREQUENCY,
    /** Selected, possible, alternative, excluded; each by value. */
    STATE
  }

  private final Selection selection;
  private final Hypergraph graph;
  private final RoleField field;
  private final boolean hasSelection;

  /** One per holder. */
  private final Lazy<List<Frequencies>> frequencies = Lazy.of(this::count);

  private final Lazy<CodeSet> all = Lazy.of(this::findAll);
  private final Lazy<CodeSet> possible = Lazy.of(this::findPossible);
  private final Lazy<CodeSet> picked = Lazy.of(this::findPicked);
  private final Lazy<CodeSet> alternatives = Lazy.of(this::findAlternatives);
  private final @Nullable List<Frequencies> counted;

  private final StatePlans plans;
  private final @Nullable RemoteValues remote;

  FieldView(Selection selection, RoleField field, @Nullable List<Frequencies> counted) {
    this(
        selection,
        field,
        counted,
        selection.graph() instanceof Remote there
            ? new RemoteValues(there, new StatePlans(selection, field))
            : null);
  }

  FieldView(
      Selection selection,
      RoleField field,
      @Nullable List<Frequencies> counted,
      @Nullable RemoteValues remote) {
    this.plans = new StatePlans(selection, field);
    this.remote = remote;
    this.selection = selection;
    this.graph = selection.graph();
    this.field = field;
    this.hasSelection = selection.pickIn(field).isPresent();
    this.counted = counted;
  }

  static List<FieldView> counted(Selection selection, Collection<RoleField> fields) {
    Map<Role, List<Column>> columns = new LinkedHashMap<>();
    for (RoleField field : fields) {
      for (RoleColumn holder : field.holders()) {
        columns.computeIfAbsent(holder.role(), role -> new ArrayList<>()).add(holder.column());
      }
    }
    Map<RoleColumn, Frequencies> counts = new HashMap<>();
    columns.forEach(
        (role, wanted) -> {
          List<Frequencies> found = selection.graph().count(selection.records(role), wanted);
          for (int index = 0; index < wanted.size(); index++) {
            counts.put(new RoleColumn(role, wanted.get(index)), found.get(index));
          }
        });
    Function<RoleColumn, Frequencies> countsOf =
        holder -> Objects.requireNonNull(counts.get(holder));
    return fields.stream()
        .map(f -> new FieldView(selection, f, f.holders().stream().map(countsOf).toList()))
        .toList();
  }

  public RoleField field() {
    return field;
  }

  /** The number of distinct values, in whatever state. */
  public int size() {
    return Math.toIntExact(longSize());
  }

  /** Like {@link #size()}, for a direct query, where there may be billions. */
  public long longSize() {
    return size(all, plans::all);
  }

  /** The number of values in a state. */
  public int count(State state) {
    return Math.toIntExact(longCount(state));
  }

  /** Like {@link #count(State)}, for a direct query, where there may be billions. */
  public long longCount(State state) {
    return switch (state) {
      case SELECTED -> hasSelection ? possibleCount() : 0;
      case POSSIBLE -> hasSelection ? 0 : possibleCount();
      case SELECTED_EXCLUDED -> hasSelection ? size(picked, plans::picked) - possibleCount() : 0;
      case ALTERNATIVE -> remote == null ? alternatives.get().size() : remote.alternativeCount();
      case EXCLUDED ->
          longSize()
              - (hasSelection ? size(picked, plans::picked) : possibleCount())
              - longCount(State.ALTERNATIVE);
    };
  }

  /** The number of values that possible records hold. */
  public long possibleCount() {
    return size(possible, plans::possible);
  }

  private long size(Lazy<CodeSet> atoms, Supplier<Step> plan) {
    return remote == null ? atoms.get().size() : graph.size(plan.get());
  }

  /** The plan for {@link #atoms()}. */
  public Step allPlan() {
    return plans.all();
  }

  /** The plan for {@link #possibleAtoms}. */
  public Step possiblePlan() {
    return remote == null
        ? new Step.Listed(field.field().type(), possible.get())
        : plans.possible();
  }

  /** The plan for {@link #atoms(State)} of the alternatives. */
  Step alternativePlan() {
    return remote == null
        ? new Step.Listed(field.field().type(), alternatives.get())
        : plans.alternatives();
  }

  /** The codes of all values. */
  public CodeSet atoms() {
    return all.get();
  }

  /** The codes of the values in a state. */
  public CodeSet atoms(State state) {
    return switch (state) {
      case SELECTED -> hasSelection ? possible.get() : CodeSet.EMPTY;
      case POSSIBLE -> hasSelection ? CodeSet.EMPTY : possible.get();
      case ALTERNATIVE -> alternatives.get();
      case SELECTED_EXCLUDED -> picked.get().andNot(possible.get());
      case EXCLUDED ->
          all.get().andNot((hasSelection ? picked : possible).get()).andNot(alternatives.get());
    };
  }

  /** The codes of the values that possible records hold: the selected or the possible ones. */
  public CodeSet possibleAtoms() {
    return possible.get();
  }

  public State state(int atom) {
    if (possible.get().contains(atom)) {
      return hasSelection ? State.SELECTED : State.POSSIBLE;
    }
    if (picked.get().contains(atom)) {
      return State.SELECTED_EXCLUDED;
    }
    return alternatives.get().contains(atom) ? State.ALTERNATIVE : State.EXCLUDED;
  }

  /** How many possible records hold the atom, in all tables. */
  public long frequency(int atom) {
    long sum = 0;
    for (Frequencies perHolder : frequencies.get()) {
      sum += perHolder.of(atom);
    }
    return sum;
  }

  /** The line of one atom. */
  public FieldValue at(int atom) {
    return new FieldValue(
        new AirId(field.field().type(), atom),
        dictionary().value(atom),
        state(atom),
        frequency(atom));
  }

  /** The line of a value, given as to {@link Selection#select(String, Object...)}. */
  public FieldValue find(Object value) {
    return remote != null
        ? remote.find(value)
        : at(new ValueLookup(graph, field).require(value).toArray()[0]);
  }

  /** Every value with its state, lazily: in load order, or in a direct query by value. */
  public Stream<FieldValue> values() {
    return values(remote == null ? Order.LOAD : Order.VALUE);
  }

  public Stream<FieldValue> values(Order order) {
    return values(order, 0, Long.MAX_VALUE);
  }

  /** Up to {@code limit} values from position {@code offset} on, lazily. */
  public Stream<FieldValue> values(Order order, long offset, long limit) {
    return remote != null
        ? remote.lines(order, offset, limit)
        : sorted(order).skip(offset).limit(limit).mapToObj(this::at);
  }

  /** Up to {@code limit} values from position {@code offset} on. */
  public List<FieldValue> page(Order order, int offset, int limit) {
    return values(order, offset, limit).toList();
  }

  /** The values that possible records hold, sorted. */
  public List<Value> possibleValues() {
    return remote != null
        ? remote.possibleValues()
        : possible.get().stream().mapToObj(dictionary()::value).sorted().toList();
  }

  /** Up to {@code limit} of the values that possible records hold, whichever are quickest found. */
  public List<Value> somePossibleValues(int limit) {
    return remote != null
        ? remote.frequencies(limit).keySet().stream().sorted().limit(limit).toList()
        : possible.get().stream().limit(limit).mapToObj(dictionary()::value).toList();
  }

  /** How many possible records hold each value that any of them holds. */
  public Map<Value, Long> possibleFrequencies() {
    return remote != null
        ? remote.frequencies(Remote.ALL_VALUES)
        : possible.get().stream()
            .boxed()
            .collect(Collectors.toMap(dictionary()::value, this::frequency));
  }

  /**
   * The least value that a possible record holds; of those with a number, if any has one.
   *
   * @throws BadInputException if no value is possible
   */
  public Value min() {
    return extreme(-1);
  }

  /** The greatest value, by the rules of {@link #min}. */
  public Value max() {
    return extreme(1);
  }

  private Value extreme(int side) {
    return (remote != null ? remote.extreme(side > 0) : extremeAtom(side))
        .orElseThrow(
            () -> new BadInputException(field + " has no possible value under " + selection + "."));
  }

  private Optional<Value> extremeAtom(int side) {
    Dictionary dictionary = dictionary();
    CodeSet atoms = possible.get();
    double farthest =
        atoms.stream()
            .mapToDouble(atom -> side * dictionary.number(atom))
            .filter(number -> !Double.isNaN(number))
            .max()
            .orElse(Double.NaN);
    return atoms.stream()
        .filter(atom -> Double.isNaN(farthest) || side * dictionary.number(atom) == farthest)
        .mapToObj(dictionary::value)
        .max(side > 0 ? Comparator.naturalOrder() : Comparator.reverseOrder());
  }

  /** The codes of all values in some order. */
  public IntStream sorted(Order order) {
    return switch (order) {
      case LOAD -> all.get().stream();
      case VALUE -> byValue(all.get());
      case STATE ->
          State.SORTED.stream()
              .map(state -> byValue(atoms(state)))
              .reduce(IntStream.empty(), IntStream::concat);
      case FREQUENCY -> IntStream.concat(byFrequency(), byValue(all.get().andNot(possible.get())));
    };
  }

  private IntStream byValue(CodeSet atoms) {
    AtomOrder order = graph.order(field.field());
    return atoms.isSparse()
        ? atoms.stream().map(order::rankOf).sorted().map(order::atomAt)
        : IntStream.range(0, order.size()).map(order::atomAt).filter(atoms::contains);
  }

  private IntStream byFrequency() {
    AtomOrder order = graph.order(field.field());
    // The frequency, negated, in the high half and the rank in the low one sort as one number.
    return possible.get().stream()
        .mapToLong(atom -> (-frequency(atom) << 31) | order.rankOf(atom))
        .sorted()
        .mapToInt(key -> order.atomAt((int) (key & Integer.MAX_VALUE)));
  }

  private Dictionary dictionary() {
    return graph.dictionary(field.field());
  }

  private List<Frequencies> count() {
    return Objects.requireNonNull(
        counted != null ? counted : counted(selection, List.of(field)).get(0).counted);
  }

  private CodeSet findAll() {
    return graph.run(plans.all());
  }

  private CodeSet findPossible() {
    return counted == null
        ? heldUnder(selection)
        : counted.stream().map(Frequencies::atoms).reduce(CodeSet.EMPTY, CodeSet::or);
  }

  private CodeSet findPicked() {
    return selection.picked(field).map(atoms -> atoms.and(all.get())).orElse(CodeSet.EMPTY);
  }

  /**
   * A value needs only one chain of records to be an alternative. For a field of few values, a
   * sample of the largest table on the way finds most, and only the rest are then sought in full.
   */
  private CodeSet findAlternatives() {
    if (!hasSelection) {
      return CodeSet.EMPTY;
    }
    Selection others = selection.clear(field);
    CodeSet sought = all.get().andNot(picked.get());
    Optional<Selection> sample = Sampling.towards(field, sought.size(), others);
    if (sample.isEmpty()) {
      return heldUnder(others).and(sought);
    }
    CodeSet found = heldUnder(sample.get()).and(sought);
    CodeSet rest = sought.andNot(found);
    if (rest.isEmpty()) {
      return found;
    }
    boolean few = rest.size() < sought.size() / 4;
    return found.or(heldUnder(few ? others.select(field, rest) : others).and(rest));
  }

  private CodeSet heldUnder(Selection other) {
    if (field.holders().stream()
        .allMatch(holder -> other.plan(holder.role()) instanceof Step.All)) {
      return all.get();
    }
    Step pick = other.pickIn(field).orElse(new Step.All(field.field().type()));
    return graph.run(Step.and(pick.type(), List.of(pick, plans.held(other))));
  }
}
