package org.airgraph.index;

import java.nio.file.Path;
import org.airgraph.model.AirGraphException;

/** A file of the index is missing, cut short or does not match its checksum. */
public final class DamagedIndexException extends AirGraphException {
  private static final long serialVersionUID = 1;

  private final String damage;

  DamagedIndexException(Path file, String what) {
    this(file + " is damaged: " + what + ".");
  }

  private DamagedIndexException(String damage) {
    super(damage + " Run 'airgraph repair' on the database to rebuild the index from the graph.");
    this.damage = damage;
  }

  /** The file and what is wrong with it, without the remedy. */
  public String damage() {
    return damage;
  }
}
