package org.airgraph.engine;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.airgraph.model.Lazy;
import org.jspecify.annotations.Nullable;

/**
 * A structure that speeds up a step but costs many scans to build. It is built once it has been
 * missed a few times, so that a single command never pays for it and a session soon has it.
 */
final class Earned<T> {
  private static final int MISSES = 3;

  private final Lazy<T> structure;
  private final AtomicInteger misses = new AtomicInteger();

  Earned(Supplier<T> builder) {
    structure = Lazy.evictable(builder);
  }

  /** The structure, or null when the caller should do without it this time. */
  @Nullable T wanted() {
    T built = structure.peek();
    if (built != null || misses.incrementAndGet() <= MISSES) {
      return built;
    }
    built = structure.get();
    misses.set(0);
    return built;
  }

  @Nullable T peek() {
    return structure.peek();
  }

  T get() {
    return structure.get();
  }
}
