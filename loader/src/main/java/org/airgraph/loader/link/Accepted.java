package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The references that are settled so far, and what they connect. */
final class Accepted {
  private final List<Reference> references = new ArrayList<>();
  private final Set<SourceColumn> referring = new HashSet<>();
  private final Set<SourceTable> referenced = new HashSet<>();
  private final Set<List<SourceTable>> neighbours = new HashSet<>();
  private final Groups<SourceTable> islands = new Groups<>();
  private final Groups<SourceColumn> fields = new Groups<>();

  void add(Reference reference) {
    references.add(reference);
    fields.joinEach(reference.from(), reference.to());
    islands.join(reference.fromTable(), reference.toTable());
    neighbours.add(List.of(reference.fromTable(), reference.toTable()));
    neighbours.add(List.of(reference.toTable(), reference.fromTable()));
    if (reference.from().size() == 1) {
      referring.addAll(reference.from());
    }
    if (reference.fromTable() != reference.toTable()) {
      referenced.add(reference.toTable());
    }
  }

  List<Reference> references() {
    return references;
  }

  /** Whether the column refers to a key by itself, not just as a part. */
  boolean refers(SourceColumn column) {
    return referring.contains(column);
  }

  boolean isReferenced(SourceTable table) {
    return referenced.contains(table);
  }

  boolean sharesField(SourceColumn one, SourceColumn other) {
    return fields.leader(one) == fields.leader(other);
  }

  /** Whether some path already leads from one of the reference's tables to the other. */
  boolean connects(Reference reference) {
    return islands.leader(reference.fromTable()) == islands.leader(reference.toTable());
  }

  /** Whether that path is a single link. */
  boolean connectsDirectly(Reference reference) {
    return neighbours.contains(List.of(reference.fromTable(), reference.toTable()));
  }
}
