package org.airgraph.benchmarks;

/** Clicks along seven many-to-many steps with skewed keys. */
final class ChainClickWorkload extends SampleClickWorkload {
  ChainClickWorkload() {
    super(Sample.CHAIN, Chain.clicks());
  }
}
