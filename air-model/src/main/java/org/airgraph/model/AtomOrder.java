package org.airgraph.model;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The rank of each atom of a field in the order of {@link Value}; codes follow first appearance.
 */
public final class AtomOrder {
  private final int[] atoms;
  private final int[] ranks;

  AtomOrder(Dictionary dictionary) {
    int size = dictionary.size();
    atoms = new int[size];
    ranks = new int[size];
    // Numbers and the first letters settle most comparisons, so texts need not be held in memory.
    double[] numbers = new double[size];
    long[] prefixes = new long[size];
    Arrays.setAll(atoms, code -> code);
    Arrays.parallelSetAll(numbers, dictionary::number);
    Arrays.parallelSetAll(
        prefixes, code -> Double.isNaN(numbers[code]) ? prefix(dictionary.text(code)) : 0);
    IntArrays.parallelQuickSort(
        atoms,
        (left, right) -> {
          int order = Double.compare(numbers[left], numbers[right]);
          order = order != 0 ? order : Long.compareUnsigned(prefixes[left], prefixes[right]);
          return order != 0 ? order : dictionary.value(left).compareTo(dictionary.value(right));
        });
    for (int rank = 0; rank < size; rank++) {
      ranks[atoms[rank]] = rank;
    }
  }

  /** The first eight letters without case; from one beyond a byte on, all count as highest. */
  private static long prefix(String text) {
    long prefix = 0;
    int letter = 0;
    for (int index = 0; index < Long.BYTES; index++) {
      if (letter < 0xFF) {
        char next = index < text.length() ? text.charAt(index) : 0;
        letter = Math.min(0xFF, Character.toLowerCase(Character.toUpperCase(next)));
      }
      prefix = (prefix << Byte.SIZE) | letter;
    }
    return prefix;
  }

  public int size() {
    return atoms.length;
  }

  public int atomAt(int rank) {
    return atoms[rank];
  }

  public int rankOf(int atom) {
    return ranks[atom];
  }
}
