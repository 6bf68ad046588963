package org.airgraph.direct;

import java.time.Duration;
import java.util.function.Consumer;
import org.airgraph.model.BadInputException;

/**
 * The limits of a direct query.
 *
 * @param timeLimit for each statement, in whole seconds
 * @param maxRows the most rows of a slice, over all tables
 * @param onStatement is given each statement, with its values in a comment, before it is sent
 */
public record DirectOptions(Duration timeLimit, long maxRows, Consumer<String> onStatement) {
  public static final DirectOptions DEFAULT =
      new DirectOptions(Duration.ofMinutes(5), 1_000_000, sql -> {});

  public DirectOptions {
    if (timeLimit.toSeconds() < 1 || timeLimit.toSeconds() > Duration.ofDays(7).toSeconds()) {
      throw new BadInputException("The time limit must lie between a second and a week.");
    }
    if (maxRows < 0) {
      throw new BadInputException("A slice cannot be limited to " + maxRows + " rows.");
    }
  }

  public DirectOptions withTimeLimit(Duration limit) {
    return new DirectOptions(limit, maxRows, onStatement);
  }

  public DirectOptions withMaxRows(long rows) {
    return new DirectOptions(timeLimit, rows, onStatement);
  }

  public DirectOptions withOnStatement(Consumer<String> listener) {
    return new DirectOptions(timeLimit, maxRows, listener);
  }
}
