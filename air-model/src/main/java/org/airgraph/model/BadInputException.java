package org.airgraph.model;

import org.jspecify.annotations.Nullable;

/** A file, name, value or option that the user can correct. */
public class BadInputException extends AirGraphException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
