package org.airgraph.model;

/** All lists end to end in one array, with the start of each in another. */
final class ArrayInverseLists implements InverseLists {
  private static final int BATCH = 4096;

  private final int[] starts;
  private final int[] records;

  ArrayInverseLists(Codes codes, int atomCount) {
    // Counts go two slots up, so that after the fill each slot has moved to its atom's start.
    starts = new int[atomCount + 2];
    int[] batch = new int[BATCH];
    int size = codes.size();
    for (int from = 0, count; from < size; from += count) {
      count = Math.min(BATCH, size - from);
      codes.read(from, count, batch);
      for (int i = 0; i < count; i++) {
        starts[batch[i] + 2]++;
      }
    }
    starts[Codes.NULL + 2] = 0;
    for (int slot = 2; slot < starts.length; slot++) {
      starts[slot] += starts[slot - 1];
    }
    records = new int[starts[atomCount + 1]];
    for (int from = 0, count; from < size; from += count) {
      count = Math.min(BATCH, size - from);
      codes.read(from, count, batch);
      for (int i = 0; i < count; i++) {
        if (batch[i] != Codes.NULL) {
          records[starts[batch[i] + 1]++] = from + i;
        }
      }
    }
  }

  @Override
  public int count(int atom) {
    return starts[atom + 1] - starts[atom];
  }

  @Override
  public int copy(int atom, int[] out, int at) {
    int count = count(atom);
    System.arraycopy(records, starts[atom], out, at, count);
    return at + count;
  }
}
