package org.airgraph.join;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.airgraph.model.Hypergraph;
import org.jspecify.annotations.Nullable;

/**
 * What is derived from one snapshot whatever is selected. An entry gives way when memory runs
 * short, and all go with their snapshot. Safe for threads.
 */
public final class SnapshotCache {
  private static final Map<Hypergraph, SnapshotCache> CACHES = new WeakHashMap<>();

  /** No structure that merely saves time may take more than this. */
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /** Looking up a scattered row costs about as much as handling this many in sequence. */
  private static final int LOOKUP_COST = 4;

  private final Map<Object, Entry> entries = new ConcurrentHashMap<>();

  /** Not a {@link Lazy}, whose source would keep the snapshot alive. */
  private static final class Entry {
    volatile SoftReference<Object> value = new SoftReference<>(null);
    long spent;
  }

  private SnapshotCache() {}

  public static SnapshotCache of(Hypergraph graph) {
    synchronized (CACHES) {
      return CACHES.computeIfAbsent(graph, snapshot -> new SnapshotCache());
    }
  }

  /** The value of that type under a key, computed by one thread while the others wait. */
  public <T> T get(Class<T> type, Object key, Supplier<T> source) {
    Entry entry = entry(type, key);
    synchronized (entry) {
      T value = type.cast(entry.value.get());
      if (value == null) {
        value = source.get();
        entry.value = new SoftReference<>(value);
      }
      return value;
    }
  }

  /**
   * A structure of up to an int for each of {@code length} rows that only saves time. It is made
   * once the work done without it amounts to that of making it, so that a single question never
   * pays for it and a long session soon stops paying for its lack.
   *
   * @param rows how many the caller is about to handle
   * @return null if the caller has to do without
   */
  public <T> @Nullable T earned(
      Class<T> type, Object key, int length, long rows, Supplier<T> source) {
    return (long) length * Integer.BYTES <= MOST_BYTES && isEarned(type, key, length, rows)
        ? get(type, key, source)
        : null;
  }

  boolean has(Class<?> type, Object key) {
    return entry(type, key).value.get() != null;
  }

  /** Whether a value is there or has been {@link #earned}; if not, counts the caller's work. */
  boolean isEarned(Class<?> type, Object key, long length, long rows) {
    Entry entry = entry(type, key);
    synchronized (entry) {
      if (entry.value.get() != null) {
        return true;
      }
      boolean due = entry.spent >= length;
      entry.spent = due ? 0 : entry.spent + rows * LOOKUP_COST;
      return due;
    }
  }

  private Entry entry(Class<?> type, Object key) {
    return entries.computeIfAbsent(List.of(type, key), absent -> new Entry());
  }
}
