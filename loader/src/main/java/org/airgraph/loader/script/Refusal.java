package org.airgraph.loader.script;

import org.airgraph.model.BadInputException;

/** An error that stops the script even under {@code ErrorMode=0}. */
final class Refusal extends BadInputException {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
