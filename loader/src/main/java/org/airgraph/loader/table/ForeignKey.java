package org.airgraph.loader.table;

import java.util.List;

/** A reference that the source declares, to a table of the same source, all by name. */
public record ForeignKey(List<String> columns, String table, List<String> referencedColumns) {
  public ForeignKey {
    columns = List.copyOf(columns);
    referencedColumns = List.copyOf(referencedColumns);
  }
}
