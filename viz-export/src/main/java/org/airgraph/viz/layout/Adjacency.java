package org.airgraph.viz.layout;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.airgraph.viz.graph.Edges;
import org.airgraph.viz.graph.StyledGraph;

/** An undirected graph as the neighbours of each node, end to end in one array. */
final class Adjacency {
  /** The neighbours of node n lie from {@code starts[n]} up to {@code starts[n + 1]}. */
  final int[] starts;

  final int[] neighbours;

  /** Links with a negative end, loops and repeats are left out. */
  Adjacency(int size, int links, IntUnaryOperator source, IntUnaryOperator target) {
    starts = new int[size + 1];
    for (int link = 0; link < links; link++) {
      int from = source.applyAsInt(link);
      int to = target.applyAsInt(link);
      if (from >= 0 && to >= 0 && from != to) {
        starts[from]++;
        starts[to]++;
      }
    }
    for (int node = 1; node <= size; node++) {
      starts[node] += starts[node - 1];
    }
    int[] ends = new int[starts[size]];
    for (int link = links - 1; link >= 0; link--) {
      int from = source.applyAsInt(link);
      int to = target.applyAsInt(link);
      if (from >= 0 && to >= 0 && from != to) {
        ends[--starts[from]] = to;
        ends[--starts[to]] = from;
      }
    }
    int kept = 0;
    int[] lastSeenFrom = new int[size];
    for (int node = 0; node < size; node++) {
      int first = starts[node];
      starts[node] = kept;
      for (int at = first; at < starts[node + 1]; at++) {
        if (lastSeenFrom[ends[at]] != node + 1) {
          lastSeenFrom[ends[at]] = node + 1;
          ends[kept++] = ends[at];
        }
      }
    }
    starts[size] = kept;
    neighbours = kept < ends.length * 0.9 ? Arrays.copyOf(ends, kept) : ends;
  }

  static Adjacency of(StyledGraph graph) {
    Edges edges = graph.edges();
    return new Adjacency(graph.nodes().size(), edges.size(), edges::source, edges::target);
  }

  int size() {
    return starts.length - 1;
  }

  int degree(int node) {
    return starts[node + 1] - starts[node];
  }

  int[] around(int node) {
    return Arrays.copyOfRange(neighbours, starts[node], starts[node + 1]);
  }

  /** The graph in which each node has become {@code merged[node]}, or is gone if that is -1. */
  Adjacency contracted(int[] merged, int size) {
    int[] sources = new int[starts[size()] / 2];
    int[] targets = new int[sources.length];
    int links = 0;
    for (int node = 0; node < size(); node++) {
      for (int at = starts[node]; at < starts[node + 1]; at++) {
        if (node < neighbours[at]) {
          sources[links] = merged[node];
          targets[links++] = merged[neighbours[at]];
        }
      }
    }
    return new Adjacency(size, links, link -> sources[link], link -> targets[link]);
  }
}
