package org.airgraph.loader.type;

import org.airgraph.model.Field.Kind;

/** False is 0 and true is 1, so that a sum counts the true ones. */
final class BooleanSpelling extends Spelling {
  private static final byte[][] WORDS = words("false", "true");

  @Override
  double read() {
    kind = Kind.BOOLEAN;
    int word = takeAny(WORDS);
    return word < 0 ? Double.NaN : word;
  }
}
