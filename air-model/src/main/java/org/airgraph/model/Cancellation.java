package org.airgraph.model;

import java.util.concurrent.CancellationException;

/** Ends long work once the thread that began it is interrupted. That thread stays interrupted. */
public final class Cancellation {
  private Cancellation() {}

  /** Throws a {@link CancellationException} if the current thread is interrupted. */
  public static void check() {
    check(Thread.currentThread());
  }

  /** The same on any thread, for work that {@code owner} began. */
  public static void check(Thread owner) {
    if (owner.isInterrupted()) {
      throw new CancellationException("The calculation was cancelled.");
    }
  }
}
