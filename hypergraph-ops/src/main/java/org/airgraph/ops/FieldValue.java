package org.airgraph.ops;

import org.airgraph.model.AirId;
import org.airgraph.model.Value;

/**
 * One line of a field's list.
 *
 * @param frequency how many possible records hold the value
 */
public record FieldValue(AirId id, Value value, State state, long frequency) {
  public String text() {
    return value.text();
  }
}
