/**
 * Times airgraph beside its peers. {@link org.airgraph.benchmarks.Benchmarks} runs each {@link
 * org.airgraph.benchmarks.Workload} and prints the ratios.
 */
@NullMarked
package org.airgraph.benchmarks;

import org.jspecify.annotations.NullMarked;
