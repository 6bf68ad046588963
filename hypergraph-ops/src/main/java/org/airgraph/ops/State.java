package org.airgraph.ops;

import java.util.List;

/** What a selection makes of a value. */
public enum State {
  /** Picked, and held by a possible record. */
  SELECTED("S"),
  /** Held by a possible record, in a field where nothing is picked. */
  POSSIBLE("O"),
  /** Not picked, but possible if this field's selection were lifted. */
  ALTERNATIVE("A"),
  /** Ruled out. */
  EXCLUDED("X"),
  /** Picked, but ruled out by the selections in other fields. */
  SELECTED_EXCLUDED("XS");

  /** The order in which values are sorted by state. */
  public static final List<State> SORTED =
      List.of(SELECTED, SELECTED_EXCLUDED, POSSIBLE, ALTERNATIVE, EXCLUDED);

  private final String code;

  State(String code) {
    this.code = code;
  }

  /** The letters by which Qlik knows the state. */
  public String code() {
    return code;
  }
}
