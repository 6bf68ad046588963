package org.airgraph.orient;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a task per item on all cores, in the items' order. */
final class Workers {
  private static final int READERS_PER_CORE = 3;

  interface Task<T> {
    void run(T item) throws IOException;
  }

  private Workers() {}

  /**
   * Returns once no task is running, also after a failure, so that the caller may clean up. The
   * first failure keeps further tasks from starting, and is thrown.
   */
  static <T> void forEach(List<T> items, Task<T> task) {
    forEach(items, Runtime.getRuntime().availableProcessors(), task);
  }

  /** The same on more threads than cores, for tasks that wait for the disk. */
  static <T> void forEachReading(List<T> items, Task<T> task) {
    int threads = READERS_PER_CORE * Runtime.getRuntime().availableProcessors();
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      CompletableFuture.runAsync(() -> forEach(items, threads, task), pool).join();
    } catch (CompletionException failure) {
      rethrow(failure.getCause());
    } finally {
      pool.shutdown();
    }
  }

  private static <T> void forEach(List<T> items, int threads, Task<T> task) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    int workers = Math.min(items.size(), threads);
    IntStream.range(0, workers)
        .parallel()
        .forEach(
            worker -> {
              try {
                for (int item;
                    failure.get() == null && (item = next.getAndIncrement()) < items.size(); ) {
                  task.run(items.get(item));
                }
              } catch (IOException | RuntimeException | Error thrown) {
                failure.compareAndSet(null, thrown);
              }
            });
    rethrow(failure.get());
  }

  private static void rethrow(@Nullable Throwable thrown) {
    if (thrown instanceof IOException checked) {
      throw new UncheckedIOException(checked);
    } else if (thrown instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (thrown instanceof Error error) {
      throw error;
    }
  }
}
