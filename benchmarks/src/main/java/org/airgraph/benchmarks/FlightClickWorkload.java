package org.airgraph.benchmarks;

/** Clicks on nycflights13. */
final class FlightClickWorkload extends SampleClickWorkload {
  FlightClickWorkload() {
    super(Sample.FLIGHTS, FlightClicks.clicks());
  }
}
