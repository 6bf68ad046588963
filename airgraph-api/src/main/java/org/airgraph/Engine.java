package org.airgraph;

/** Which of a database's two stores answers. Both give the same answers. */
public enum Engine {
  /** The columnar index: the fast one, which any number of processes can read at once. */
  INDEX,
  /** OrientDB, by walking its edges. One process at a time can have it open. */
  GRAPH
}
