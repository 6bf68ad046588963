package org.airgraph.index;

/**
 * Where a table or field is cut into further pieces, so that no region reaches a gigabyte.
 *
 * @param textBytes a piece of a field ends with the atom that takes its texts to this length
 */
record PieceLimits(int instances, int textBytes) {
  static final PieceLimits DEFAULT = new PieceLimits(1 << 26, 1 << 29);
}
