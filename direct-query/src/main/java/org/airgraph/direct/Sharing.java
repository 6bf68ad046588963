package org.airgraph.direct;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether a statement on PostgreSQL computes each set of records once, or anew for each
 * use. It reads a shared set on one core and without statistics, so a broad selection can take half
 * the time unshared, and a narrow one four times as long. Its planner's estimates tell them apart.
 */
final class Sharing {
  /** Fewer rows are shared in less time than further estimates take. */
  private static final int FEW_ROWS = 20_000;

  /** What the planner overlooks for each shared row, in its units; fitted on TPC-H. */
  private static final double HIDDEN_COST_PER_ROW = 0.55;

  /** Unshared, sets that refer to each other can multiply beyond what is worth planning. */
  private static final int MOST_SCANS = 200;

  private static final Pattern TOP_OF_PLAN = Pattern.compile("\\.\\.([\\d.]+) rows=(\\d+)");

  private record Estimate(double cost, double rows) {}

  private Sharing() {}

  /** The statement for a query that uses some steps, in the form that should be quicker. */
  static Sql.Bound choose(Warehouse warehouse, StepSql steps, String query) {
    Sql.Bound shared = steps.finish(query);
    if (warehouse.dialect() != Dialect.POSTGRESQL || steps.unsharedScans() > MOST_SCANS) {
      return shared;
    }
    Optional<Sql.Bound> largest = steps.largestSharedSet(FEW_ROWS);
    double rows = largest.map(set -> estimate(warehouse, set).rows()).orElse(0.0);
    if (rows < FEW_ROWS) {
      return shared;
    }
    Sql.Bound unshared = steps.finishUnshared(query);
    double extra = estimate(warehouse, unshared).cost() - estimate(warehouse, shared).cost();
    return extra < rows * HIDDEN_COST_PER_ROW ? unshared : shared;
  }

  private static Estimate estimate(Warehouse warehouse, Sql.Bound query) {
    Sql.Bound explain = new Sql.Bound("EXPLAIN " + query.text(), query.values());
    Matcher top = TOP_OF_PLAN.matcher(warehouse.list(explain, row -> row.getString(1)).get(0));
    return top.find()
        ? new Estimate(Double.parseDouble(top.group(1)), Double.parseDouble(top.group(2)))
        : new Estimate(0, 0);
  }
}
