package org.airgraph.model;

/** A type of atom. Linked columns share one field, and so its atoms. */
public record Field(int type, String name, Kind kind) {
  /** What the field's values were read as. A field of any kind may also hold plain text. */
  public enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP
  }
}
