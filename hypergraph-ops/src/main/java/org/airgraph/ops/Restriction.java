package org.airgraph.ops;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.airgraph.model.AssociationTree.Node;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Criterion;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.RoleField;
import org.airgraph.model.Step;
import org.airgraph.model.Value;

/**
 * One part of a selection: the atoms picked in a field, or the records kept in a role.
 *
 * @param rebind makes the same restriction on another snapshot
 */
record Restriction(
    Node node, Step step, Supplier<String> description, Function<Hypergraph, Restriction> rebind) {

  static Restriction pick(Hypergraph graph, RoleField field, Step atoms) {
    return new Restriction(
        field,
        atoms,
        () -> Descriptions.of(field, atoms, graph, Descriptions.MOST_VALUES),
        other -> {
          RoleField same = other.schema().field(field.name());
          return pick(other, same, translate(atoms, graph, other, same));
        });
  }

  /** Codes mean nothing after a full load, so listed atoms travel as their values. */
  private static Step translate(Step atoms, Hypergraph from, Hypergraph to, RoleField field) {
    int type = field.field().type();
    Function<List<Step>, List<Step>> each =
        steps -> steps.stream().map(step -> translate(step, from, to, field)).toList();
    if (atoms instanceof Step.Listed listed) {
      Set<Value> values =
          listed.instances().stream()
              .mapToObj(
                  from.dictionary(from.schema().fieldOfType(atoms.type()).orElseThrow())::value)
              .collect(Collectors.toSet());
      return new Step.Matching(field.field(), new Criterion.OneOf(values));
    } else if (from instanceof Remote remote && atoms instanceof Step.HeldBy) {
      return new Step.Matching(
          field.field(), new ValueLookup(to, field).anyOf(remote.values(atoms).toList()));
    } else if (from instanceof Remote
        && atoms instanceof Step.Matching matching
        && matching.criterion() instanceof Criterion.OneOf oneOf) {
      // A load may read a number into what the database holds as text.
      return new Step.Matching(
          field.field(), new ValueLookup(to, field).anyOf(List.copyOf(oneOf.values())));
    } else if (atoms instanceof Step.Matching matching) {
      return new Step.Matching(field.field(), matching.criterion());
    } else if (atoms instanceof Step.And and) {
      return Step.and(type, each.apply(and.operands()));
    } else if (atoms instanceof Step.Or or) {
      return Step.or(type, each.apply(or.operands()));
    } else if (atoms instanceof Step.Except except) {
      return new Step.Except(
          translate(except.kept(), from, to, field), translate(except.removed(), from, to, field));
    }
    return new Step.All(type);
  }

  /** The same restriction on another snapshot, unless what it names is gone there. */
  Optional<Restriction> on(Hypergraph snapshot) {
    try {
      return Optional.of(rebind.apply(snapshot));
    } catch (BadInputException gone) {
      return Optional.empty();
    }
  }
}
