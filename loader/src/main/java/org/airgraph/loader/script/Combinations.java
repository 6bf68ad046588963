package org.airgraph.loader.script;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Numbers the distinct combinations of several codes from 0, in order of first appearance. */
final class Combinations {
  private final int[] probe;
  private final IntArrayList[] parts;
  private int[] slots = new int[16];
  private int size;

  Combinations(int width) {
    probe = new int[width];
    parts = new IntArrayList[width];
    Arrays.setAll(parts, i -> new IntArrayList());
  }

  int size() {
    return size;
  }

  /** The number of the combination whose codes the function gives by position, or -1. */
  int find(IntUnaryOperator codes) {
    return slots[slot(codes)] - 1;
  }

  int add(IntUnaryOperator codes) {
    int slot = slot(codes);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    for (int i = 0; i < probe.length; i++) {
      parts[i].add(probe[i]);
    }
    slots[slot] = ++size;
    if (2L * size > slots.length) {
      slots = new int[Math.multiplyExact(2, slots.length)];
      for (int known = 0; known < size; known++) {
        int number = known;
        slots[slot(i -> parts[i].getInt(number))] = number + 1;
      }
    }
    return size - 1;
  }

  private int slot(IntUnaryOperator codes) {
    int hash = 0;
    for (int i = 0; i < probe.length; i++) {
      probe[i] = codes.applyAsInt(i);
      hash = HashCommon.mix(hash + probe[i]);
    }
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0 && !holdsProbe(slots[slot] - 1)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private boolean holdsProbe(int number) {
    for (int i = 0; i < probe.length; i++) {
      if (parts[i].getInt(number) != probe[i]) {
        return false;
      }
    }
    return true;
  }
}
