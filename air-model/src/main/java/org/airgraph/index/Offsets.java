package org.airgraph.index;

import java.io.IOException;
import java.util.Map;

/** Ascending integers, stored as every 32nd one in full and each one's distance from that. */
final class Offsets {
  private static final int GROUP_SHIFT = 5;
  private static final String BASES = ".bases";
  private static final String DISTANCES = ".distances";

  private final PackedCodes bases;
  private final PackedCodes distances;
  private final MappedPiece piece;
  private final String name;
  private final int limit;

  /** Opens offsets of which none may pass {@code limit}. */
  Offsets(MappedPiece piece, String name, int limit) {
    this.piece = piece;
    this.name = name;
    this.limit = limit;
    int size = piece.count(name + DISTANCES);
    this.bases = piece.packed(name + BASES, ((size - 1) >>> GROUP_SHIFT) + 1);
    this.distances = piece.packed(name + DISTANCES, size);
  }

  static boolean isIn(MappedPiece piece, String name) {
    return piece.has(name + BASES);
  }

  /** Writes one or more offsets, and spoils the array in doing so. */
  static void write(int[] offsets, String name, SegmentWriter out, Map<String, Extent> extents)
      throws IOException {
    int[] bases = new int[((offsets.length - 1) >>> GROUP_SHIFT) + 1];
    for (int group = 0; group < bases.length; group++) {
      bases[group] = offsets[group << GROUP_SHIFT];
    }
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] -= bases[i >>> GROUP_SHIFT];
    }
    extents.put(name + BASES, out.pack(bases));
    extents.put(name + DISTANCES, out.pack(offsets));
  }

  int size() {
    return distances.size();
  }

  int get(int index) {
    return bases.get(index >>> GROUP_SHIFT) + distances.get(index);
  }

  /** How far it is from the offset at {@code index}, which is {@code start}, to the next. */
  int length(int index, int start) {
    int end = get(index + 1);
    piece.require(start >= 0 && start <= end && end <= limit, name);
    return end - start;
  }
}
