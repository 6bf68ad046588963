package org.airgraph.benchmarks;

/**
 * One kind of work, timed for airgraph and for a peer in the same run. A workload checks that both
 * gave the same answers, and throws if they did not.
 */
interface Workload {
  void run(Bench bench) throws Exception;
}
