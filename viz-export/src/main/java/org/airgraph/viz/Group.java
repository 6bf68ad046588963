package org.airgraph.viz;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Column;
import org.airgraph.model.Frequencies;
import org.airgraph.model.Hypergraph;

/**
 * Records that a picture folds into one node.
 *
 * @param caption what sets them apart from the other groups of their part, or none
 * @param named the columns whose atoms are drawn one by one, with their counts
 * @param counted the columns whose atoms are folded too, unless they are drawn for another reason
 */
record Group(
    CodeSet records,
    String caption,
    Map<Column, Frequencies> named,
    Map<Column, Frequencies> counted) {
  /** The most records whose names are listed, and the most picked atoms drawn one by one. */
  static final int MOST_NAMED = 12;

  static Group of(
      Hypergraph graph,
      ColumnTraits traits,
      List<Column> columns,
      CodeSet records,
      String caption) {
    List<Column> kept = new ArrayList<>();
    for (Column column : columns) {
      if (traits.isVital(column)
          || (traits.isName(column) && records.size() <= MOST_NAMED)
          || isShared(graph.codes(column), records)) {
        kept.add(column);
      }
    }
    Group group = new Group(records, caption, new LinkedHashMap<>(), new LinkedHashMap<>());
    List<Frequencies> counts = graph.count(records, kept);
    for (int index = 0; index < kept.size(); index++) {
      Column column = kept.get(index);
      int atoms = counts.get(index).atoms().size();
      boolean folds =
          traits.isAsked(column) ? atoms > MOST_NAMED : traits.isKey(column) && atoms > 1;
      (folds ? group.counted : group.named).put(column, counts.get(index));
    }
    return group;
  }

  private static boolean isShared(Codes codes, CodeSet records) {
    int first = codes.get(records.stream().findFirst().orElseThrow());
    return first != Codes.NULL && records.stream().allMatch(record -> codes.get(record) == first);
  }

  boolean shows(Column column) {
    return named.containsKey(column) || counted.containsKey(column);
  }

  /** The one atom that all the records hold in a column, or {@link Codes#NULL}. */
  int sharedAtom(Column column) {
    Frequencies counts = named.get(column);
    int atom = counts == null ? Codes.NULL : counts.atoms().stream().findFirst().orElse(Codes.NULL);
    return counts != null && counts.of(atom) == records.size() ? atom : Codes.NULL;
  }
}
