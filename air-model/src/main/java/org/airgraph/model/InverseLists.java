package org.airgraph.model;

/** For each atom of a column's field, the records that hold it there. Safe for threads. */
public interface InverseLists {
  /** How many records hold the atom; 0 for an atom that only other columns hold. */
  int count(int atom);

  /**
   * Copies the records that hold the atom, ascending, to {@code out} from {@code at} on.
   *
   * @return the position after the last one
   */
  int copy(int atom, int[] out, int at);

  default int[] records(int atom) {
    int[] records = new int[count(atom)];
    copy(atom, records, 0);
    return records;
  }

  /** Inverts a column in memory, by a counting sort. */
  static InverseLists of(Codes codes, int atomCount) {
    return new ArrayInverseLists(codes, atomCount);
  }
}
