package org.airgraph.model;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of the steps used last, within a share of the heap. Safe for threads. */
final class RecentSets {
  private static final long BUDGET_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 8, 256L << 20);

  /** Charged per entry, for the plan that its key keeps alive. */
  private static final int ENTRY_BYTES = 8192;

  private final Map<Step, CodeSet> sets = new LinkedHashMap<>(64, 0.75f, true);
  private long bytes;

  synchronized @Nullable CodeSet get(Step step) {
    return sets.get(step);
  }

  synchronized void clear() {
    sets.clear();
    bytes = 0;
  }

  synchronized void put(Step step, CodeSet set) {
    if (sets.putIfAbsent(step, set) == null) {
      bytes += set.sizeInBytes() + ENTRY_BYTES;
    }
    Iterator<CodeSet> oldest = sets.values().iterator();
    while (bytes > BUDGET_BYTES && oldest.hasNext()) {
      bytes -= oldest.next().sizeInBytes() + ENTRY_BYTES;
      oldest.remove();
    }
  }
}
