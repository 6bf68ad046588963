package org.airgraph.explorer.rpc;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that made it, unless it is closed in time. */
public final class Deadline implements AutoCloseable {
  private final Thread worker = Thread.currentThread();
  private final Future<?> alarm;
  private boolean over;
  private boolean passed;

  public Deadline(ScheduledExecutorService clock, Duration limit) {
    alarm = clock.schedule(this::ring, limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  private synchronized void ring() {
    if (!over) {
      passed = true;
      worker.interrupt();
    }
  }

  public synchronized boolean hasPassed() {
    return passed;
  }

  /** Lifts the limit. The thread goes back to a pool, so it must not stay interrupted. */
  @Override
  public synchronized void close() {
    over = true;
    alarm.cancel(false);
    Thread.interrupted();
  }
}
