package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.CodeList;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.Kinds;
import org.airgraph.model.Codes;
import org.airgraph.model.Field.Kind;

/** One dictionary for the columns of a field, with atoms in order of first appearance. */
final class SharedAtoms {
  private final List<EncodedColumn> columns;
  private final Kind kind;
  private final List<int[]> mappings = new ArrayList<>();
  private AtomDictionary dictionary;

  /**
   * Unites the dictionaries of columns, which are given in load order and stay as they are.
   *
   * @param key the position of the column whose spelling of a number is kept
   * @param mixed whether text and numbers may mix, as in a script; otherwise one column of text
   *     makes the whole field text
   */
  SharedAtoms(List<EncodedColumn> columns, int key, boolean mixed, AtomMatcher matcher) {
    this.columns = columns;
    kind =
        columns.stream()
            .filter(column -> column.dictionary().size() > 0)
            .map(EncodedColumn::kind)
            .reduce(Kinds::common)
            .orElse(columns.get(key).kind());
    dictionary = columns.get(0).dictionary();
    boolean withNumbers = mixed || kind != Kind.TEXT;
    boolean respelled = false;
    mappings.add(new int[0]);
    for (EncodedColumn column : columns.subList(1, columns.size())) {
      AtomDictionary atoms = column.dictionary();
      int[] codes = dictionary.codes(atoms);
      if (withNumbers
          && AtomMatcher.missesNumbers(atoms, codes)
          && columns.stream().allMatch(each -> matcher.spellsNumbersOnce(each.dictionary()))) {
        respelled |= matcher.addByNumber(atoms, dictionary, codes);
      }
      appendMissing(atoms, codes, matcher);
      mappings.add(codes);
    }
    if (respelled && key > 0) {
      spellAs(columns.get(key).dictionary(), mappings.get(key));
    }
    if (!withNumbers && columns.size() > 1 && columns.stream().anyMatch(c -> c.kind() != kind)) {
      ownDictionary();
      IntStream.range(0, dictionary.size()).forEach(code -> dictionary.setNumber(code, Double.NaN));
    }
  }

  Kind kind() {
    return kind;
  }

  AtomDictionary dictionary() {
    return dictionary;
  }

  /** The cells of the column at that position, as codes of the shared dictionary. */
  Codes recode(int position) {
    int[] mapping = mappings.get(position);
    Codes codes = columns.get(position).codes();
    boolean same = IntStream.range(0, mapping.length).allMatch(code -> mapping[code] == code);
    return same ? codes : CodeList.remap(codes, mapping);
  }

  /** The atoms that the column at that position holds. */
  IntStream atoms(int position) {
    return position == 0
        ? IntStream.range(0, columns.get(0).dictionary().size())
        : Arrays.stream(mappings.get(position));
  }

  private void appendMissing(AtomDictionary atoms, int[] codes, AtomMatcher matcher) {
    int sizeBefore = dictionary.size();
    for (int code = 0; code < codes.length; code++) {
      if (codes[code] == Codes.NULL) {
        ownDictionary();
        codes[code] = dictionary.append(atoms, code);
      }
    }
    if (dictionary.size() > sizeBefore) {
      matcher.forget(dictionary);
    }
  }

  /** The first column's dictionary is borrowed for as long as it needs no change. */
  private void ownDictionary() {
    if (dictionary == columns.get(0).dictionary()) {
      dictionary = dictionary.filter(code -> true);
    }
  }

  private void spellAs(AtomDictionary model, int[] mapping) {
    int[] inModel = new int[dictionary.size()];
    Arrays.fill(inModel, Codes.NULL);
    for (int code = 0; code < mapping.length; code++) {
      inModel[mapping[code]] = code;
    }
    AtomDictionary spelled = new AtomDictionary();
    for (int code = 0; code < inModel.length; code++) {
      if (inModel[code] == Codes.NULL) {
        spelled.append(dictionary, code);
      } else {
        spelled.append(model, inModel[code]);
      }
    }
    dictionary = spelled;
  }
}
