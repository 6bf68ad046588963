package org.airgraph.model;

/** Hears how far long work has come. It may be called from any thread, and often. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (stage, done, total) -> {};

  /**
   * Reports a position.
   *
   * @param stage what is being done, such as "Reading"; a new text starts a new stage
   * @param total the stage's size in the unit of {@code done}, or -1 if it is unknown
   */
  void update(String stage, long done, long total);
}
