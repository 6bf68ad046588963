package org.airgraph.benchmarks;

/** Clicks on a table of 3,000 columns. */
final class WideClickWorkload extends SampleRace {
  WideClickWorkload() {
    super(Sample.WIDE, Survey.clicks());
  }
}
