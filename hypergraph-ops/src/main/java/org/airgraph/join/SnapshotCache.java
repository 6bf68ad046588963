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

  private final Map<Object, Entry> entries = new ConcurrentHashMap<>();

  /** Not a {@link Lazy}, whose source would keep the snapshot alive. */
  private static final class Entry {
    volatile SoftReference<Object> value = new SoftReference<>(null);
  }

  private SnapshotCache() {}

  public static SnapshotCache of(Hypergraph graph) {
    synchronized (CACHES) {
      return CACHES.computeIfAbsent(graph, snapshot -> new SnapshotCache());
    }
  }

  /** The value of that type under a key, computed by one thread while the others wait. */
  public <T> T get(Class<T> type, Object key, Supplier<T> source) {
    Entry entry = entries.computeIfAbsent(List.of(type, key), absent -> new Entry());
    synchronized (entry) {
      T value = type.cast(entry.value.get());
      if (value == null) {
        value = source.get();
        entry.value = new SoftReference<>(value);
      }
      return value;
    }
  }

  /** The value if it is at hand. */
  public <T> @Nullable T peek(Class<T> type, Object key) {
    Entry entry = entries.get(List.of(type, key));
    return entry == null ? null : type.cast(entry.value.get());
  }
}
