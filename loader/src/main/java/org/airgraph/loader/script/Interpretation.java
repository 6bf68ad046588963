package org.airgraph.loader.script;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.airgraph.expressions.Dual;
import org.airgraph.expressions.Formats;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.CodeList;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.model.Literals;

/** Gives the texts of a source their numbers, once per distinct value. */
final class Interpretation {
  private final Formats formats;
  private final boolean typedByHand;

  private final Dual nullMarker;

  /**
   * Takes the settings as they are now.
   *
   * @param typedByHand false for a source that spells numbers one way, whatever the formats say
   */
  Interpretation(ScriptVariables variables, boolean typedByHand) {
    this.typedByHand = typedByHand;
    formats = variables.formats();

    nullMarker = variables.get("NullInterpret");
  }

  /** The table, whose dictionaries are taken over. Columns that are not used stay as they are. */
  Frame apply(EncodedTable table, Predicate<String> used) {
    List<Cells> columns =
        table.columns().parallelStream()
            .map(column -> Cells.of(used.test(column.name()) ? interpret(column) : column))
            .toList();
    Frame frame = new Frame(table.rowCount());
    for (int i = 0; i < columns.size(); i++) {
      frame.add(table.columns().get(i).name(), columns.get(i));
    }
    return frame;
  }

  private EncodedColumn interpret(EncodedColumn raw) {
    EncodedColumn column =
        nullMarker.isNull() ? raw : raw.withNulls(raw.dictionary().find(nullMarker.text()));
    AtomDictionary atoms = column.dictionary();
    boolean onlyDigits = true;
    for (int code = 0; code < atoms.size(); code++) {
      byte first = atoms.length(code) == 0 ? (byte) ' ' : atoms.page(code)[atoms.start(code)];
      if (first < 0 || formats.mayHaveNumber((char) first)) {
        String text = atoms.text(code);
        double number = number(text, atoms.number(code));
        atoms.setNumber(code, number);
        onlyDigits &= Double.isNaN(number) || isDigits(text);
      }
    }
    return onlyDigits ? column : uniteEqualNumbers(column);
  }

  private double number(String text, double known) {
    double plain = typedByHand || !Double.isNaN(known) ? known : Formats.DEFAULT.number(text);
    return Double.isNaN(plain) || (Double.isNaN(known) && Literals.parse(text) != plain)
        ? formats.number(text)
        : plain;
  }

  /** Texts of digits alone cannot be two spellings of one value. */
  private static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  /** Leaves the later spellings of a number without rows. */
  private static EncodedColumn uniteEqualNumbers(EncodedColumn column) {
    Atoms atoms = new Atoms(column.dictionary());
    int[] mapping =
        IntStream.range(0, atoms.size())
            .map(code -> atoms.isNumber(code) ? atoms.find(atoms, code) : code)
            .toArray();
    boolean same = IntStream.range(0, mapping.length).allMatch(code -> mapping[code] == code);
    return same
        ? column
        : new EncodedColumn(
            column.name(),
            column.kind(),
            column.dictionary(),
            CodeList.remap(column.codes(), mapping));
  }
}
