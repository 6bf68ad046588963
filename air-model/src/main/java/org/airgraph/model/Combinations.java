package org.airgraph.model;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;

/**
 * Numbers the combinations of codes in two or more columns, from 0 in order of first appearance. A
 * combination with a null part gets {@link Codes#NULL}. For one thread at a time.
 */
public final class Combinations {
  /** Each further part is paired with the number of the parts before it. */
  private final Long2IntOpenHashMap[] pairs;

  public Combinations(int parts) {
    pairs = new Long2IntOpenHashMap[parts - 1];
    for (int index = 0; index < pairs.length; index++) {
      pairs[index] = new Long2IntOpenHashMap();
      pairs[index].defaultReturnValue(Codes.NULL);
    }
  }

  public int size() {
    return pairs[pairs.length - 1].size();
  }

  /** The number of each record's combination; those not met before get the next. */
  public int[] add(List<Codes> parts, int[] records) {
    int[] numbers = new int[records.length];
    int[] cells = new int[records.length];
    parts.get(0).gather(records, records.length, numbers);
    for (int part = 1; part < parts.size(); part++) {
      Long2IntOpenHashMap known = pairs[part - 1];
      parts.get(part).gather(records, records.length, cells);
      for (int i = 0; i < records.length; i++) {
        if (numbers[i] == Codes.NULL || cells[i] == Codes.NULL) {
          numbers[i] = Codes.NULL;
        } else {
          int met = known.putIfAbsent(pair(numbers[i], cells[i]), known.size());
          numbers[i] = met == Codes.NULL ? known.size() - 1 : met;
        }
      }
    }
    return numbers;
  }

  /** The number of each record's combination, or {@link Codes#NULL} if it was never added. */
  public int[] find(List<Codes> parts, int[] records) {
    int[] found = new int[records.length];
    Parallel.run(
        records.length,
        10L * records.length,
        () -> {
          int[] batch = new int[Parallel.BATCH];
          int[] numbers = new int[Parallel.BATCH];
          int[] cells = new int[Parallel.BATCH];
          return (from, to) -> {
            int count = to - from;
            System.arraycopy(records, from, batch, 0, count);
            parts.get(0).gather(batch, count, numbers);
            for (int part = 1; part < parts.size(); part++) {
              parts.get(part).gather(batch, count, cells);
              for (int i = 0; i < count; i++) {
                numbers[i] = pairs[part - 1].get(pair(numbers[i], cells[i]));
              }
            }
            System.arraycopy(numbers, 0, found, from, count);
          };
        });
    return found;
  }

  private static long pair(int first, int second) {
    return ((long) first << Integer.SIZE) | Integer.toUnsignedLong(second);
  }
}
