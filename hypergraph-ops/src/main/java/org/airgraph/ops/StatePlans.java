package org.airgraph.ops;

import java.util.List;
import org.airgraph.model.RoleField;
import org.airgraph.model.Step;

/** The sets of atoms from which the states of a field follow, as plans. */
record StatePlans(Selection selection, RoleField field) {
  /** A role's field has only the atoms that its own columns hold. */
  Step all() {
    boolean holdsAllColumns =
        selection.schema().columnsOf(field.field()).stream()
            .allMatch(c -> field.holders().stream().anyMatch(holder -> holder.column().equals(c)));
    return holdsAllColumns ? new Step.All(type()) : held(selection.clear());
  }

  boolean hasSelection() {
    return selection.pickIn(field).isPresent();
  }

  Step possible() {
    return held(selection);
  }

  Step picked() {
    return selection
        .pickIn(field)
        .map(pick -> Step.and(type(), List.of(pick, all())))
        .orElseGet(this::none);
  }

  Step alternatives() {
    return selection
        .pickIn(field)
        .<Step>map(pick -> new Step.Except(held(selection.clear(field)), pick))
        .orElseGet(this::none);
  }

  /** A value's state is given by the first of these that holds it. */
  List<Step> inOrderOfState() {
    return List.of(possible(), picked(), alternatives(), all());
  }

  /** The atoms of the possible records in each holder. */
  List<Step.HeldBy> possibleByHolder() {
    return byHolder(selection);
  }

  Step held(Selection under) {
    return Step.or(type(), List.copyOf(byHolder(under)));
  }

  private List<Step.HeldBy> byHolder(Selection under) {
    return field.holders().stream()
        .map(holder -> new Step.HeldBy(holder.column(), under.plan(holder.role())))
        .toList();
  }

  private Step none() {
    return Step.or(type(), List.of());
  }

  private int type() {
    return field.field().type();
  }
}
