package org.airgraph.model;

import java.util.Optional;

/**
 * Encoded tables: what a load produces, and what each store writes and gives back. Immutable and
 * safe for threads; its methods are cheap to call again.
 */
public interface Dataset {
  Schema schema();

  Dictionary dictionary(Field field);

  Codes codes(Column column);

  /** The records that exist; deleted ones leave holes. */
  CodeSet records(Table table);

  /** The atoms that some record holds; merges leave holes. */
  default CodeSet atoms(Field field) {
    return CodeSet.range(dictionary(field).size());
  }

  /** The column's inverse lists, where they are at hand without inverting it. */
  default Optional<InverseLists> storedInverse(Column column) {
    return Optional.empty();
  }

  /** Equal for snapshots in which an id means the same record: those that only merges part. */
  default Object lineage() {
    return this;
  }
}
