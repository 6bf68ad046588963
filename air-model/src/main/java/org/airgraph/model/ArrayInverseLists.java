package org.airgraph.model;

/** All lists end to end in one array, with the start of each in another. */
final class ArrayInverseLists implements InverseLists {
  private static final int BATCH = 4096;

  private final int[] starts;

  /** Empty where it would count up from 0, as for a column in the order of its codes. */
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
    int[] all = new int[starts[atomCount + 1]];
    for (int from = 0, count; from < size; from += count) {
      count = Math.min(BATCH, size - from);
      codes.read(from, count, batch);
      for (int i = 0; i < count; i++) {
        if (batch[i] != Codes.NULL) {
          all[starts[batch[i] + 1]++] = from + i;
        }
      }
    }
    int inPlace = 0;
    while (inPlace < all.length && all[inPlace] == inPlace) {
      inPlace++;
    }
    records = inPlace == all.length ? new int[0] : all;
  }

  @Override
  public int count(int atom) {
    return starts[atom + 1] - starts[atom];
  }

  @Override
  public int copy(int atom, int[] out, int at) {
    int count = count(atom);
    if (records.length > 0) {
      System.arraycopy(records, starts[atom], out, at, count);
    } else {
      for (int i = 0; i < count; i++) {
        out[at + i] = starts[atom] + i;
      }
    }
    return at + count;
  }

  @Override
  public void mark(int[] atoms, int from, int to, long[] bits) {
    if (records.length == 0) {
      markRuns(atoms, from, to, bits);
      return;
    }
    for (int index = from; index < to; index++) {
      for (int at = starts[atoms[index]], end = starts[atoms[index] + 1]; at < end; at++) {
        bits[records[at] >>> 6] |= 1L << records[at];
      }
    }
  }

  private void markRuns(int[] atoms, int from, int to, long[] bits) {
    for (int index = from; index < to; index++) {
      int start = starts[atoms[index]];
      int end = starts[atoms[index] + 1];
      while (start < end) {
        int length = Math.min(end - start, Long.SIZE - (start & 63));
        bits[start >>> 6] |= (-1L >>> -length) << start;
        start += length;
      }
    }
  }
}
