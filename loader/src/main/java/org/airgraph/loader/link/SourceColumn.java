package org.airgraph.loader.link;

import java.util.Comparator;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.model.Codes;
import org.airgraph.model.Field;

/** A column before it is linked, with codes of its own. It is equal only to itself. */
final class SourceColumn {
  /** An order that does not depend on the order of the files. */
  static final Comparator<SourceColumn> BY_NAME =
      Comparator.comparing((SourceColumn column) -> column.table.name())
          .thenComparingInt(column -> column.index);

  private final SourceTable table;
  private final int index;
  private final EncodedColumn encoded;

  SourceColumn(SourceTable table, int index, EncodedColumn encoded) {
    this.table = table;
    this.index = index;
    this.encoded = encoded;
  }

  SourceTable table() {
    return table;
  }

  int index() {
    return index;
  }

  EncodedColumn encoded() {
    return encoded;
  }

  String name() {
    return encoded.name();
  }

  Field.Kind kind() {
    return encoded.kind();
  }

  AtomDictionary dictionary() {
    return encoded.dictionary();
  }

  Codes codes() {
    return encoded.codes();
  }

  /** The number of distinct values, not counting texts that may stand for null. */
  int distinct() {
    return dictionary().size() - encoded.nullMarkers().size();
  }

  /** {@code table.column}. */
  @Override
  public String toString() {
    return table.name() + "." + name();
  }
}
