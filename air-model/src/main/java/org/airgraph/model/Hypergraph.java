package org.airgraph.model;

import java.util.List;

/** One snapshot of the data, and an engine that answers plans over it. Safe for threads. */
public interface Hypergraph extends Dataset, AutoCloseable {
  /** The instances that a step stands for. Recent results are reused. */
  CodeSet run(Step step);

  /** How many instances a step stands for. */
  default long size(Step step) {
    return run(step).size();
  }

  /** How often {@code records} hold each atom in some columns of their table, in that order. */
  List<Frequencies> count(CodeSet records, List<Column> columns);

  /** The column's inverse lists, built on first use where they are not stored. */
  InverseLists inverse(Column column);

  /** The field's atoms in the order of their values, sorted on first use. */
  AtomOrder order(Field field);

  @Override
  void close();
}
