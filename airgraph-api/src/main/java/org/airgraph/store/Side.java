package org.airgraph.store;

/** One of the two stores of a database. */
public enum Side {
  INDEX,
  GRAPH
}
