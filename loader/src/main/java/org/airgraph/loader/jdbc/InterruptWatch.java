package org.airgraph.loader.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Timer;
import java.util.TimerTask;

/** Cancels a statement once the thread that runs it is interrupted, which drivers ignore. */
final class InterruptWatch extends TimerTask {
  private static final int PERIOD_MILLIS = 50;

  private final Thread owner = Thread.currentThread();
  private final Statement statement;

  /** Work with a statement. */
  interface Work<T> {
    T run() throws SQLException;
  }

  private InterruptWatch(Statement statement) {
    this.statement = statement;
  }

  static <T> T during(Statement statement, Work<T> work) throws SQLException {
    Timer timer = new Timer("airgraph-jdbc-watch", true);
    timer.schedule(new InterruptWatch(statement), PERIOD_MILLIS, PERIOD_MILLIS);
    try {
      return work.run();
    } finally {
      timer.cancel();
    }
  }

  @Override
  public void run() {
    try {
      if (owner.isInterrupted()) {
        statement.cancel();
      }
    } catch (SQLException closedOrUnsupported) {
      cancel();
    }
  }
}
