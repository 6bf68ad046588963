package org.airgraph.orient;

import org.airgraph.model.AirGraphException;

/** Another process has the graph open. Nothing is wrong with the graph itself. */
public final class GraphBusyException extends AirGraphException {
  private static final long serialVersionUID = 1;

  GraphBusyException(String message) {
    super(message);
  }
}
