package org.airgraph.orient;

import org.airgraph.index.Datasets;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dataset;
import org.airgraph.model.Field;
import org.airgraph.model.Table;

/**
 * The instances of one type.
 *
 * @param size one more than the highest instance ever given out
 * @param holes deleted records, which have no vertex, or unused atoms, which keep theirs
 */
record Extent(int size, CodeSet holes) {
  static Extent of(Dataset data, VertexType type) {
    Field field = type.field();
    if (field != null) {
      return of(data.dictionary(field).size(), data.atoms(field));
    }
    Table table = data.schema().tableOfType(type.type()).orElseThrow();
    return of(Datasets.size(data, table), data.records(table));
  }

  static Extent of(int size, CodeSet present) {
    return new Extent(
        size, present.size() == size ? CodeSet.EMPTY : CodeSet.range(size).andNot(present));
  }

  CodeSet present() {
    return CodeSet.range(size).andNot(holes);
  }
}
