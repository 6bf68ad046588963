package org.airgraph.benchmarks;

/** Clicks along seven many-to-many steps with skewed keys. */
final class ChainClickWorkload extends SampleRace {
  ChainClickWorkload() {
    super(Sample.CHAIN, Chain.clicks());
  }
}
