package org.airgraph.expressions.syntax;

/** How two sets of records, or of values, combine. */
public enum SetOperator {
  UNION,
  DIFFERENCE,
  INTERSECTION,
  SYMMETRIC_DIFFERENCE
}
