package org.airgraph.loader.script;

import java.util.BitSet;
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
  private static final int IRREGULAR = 0;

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
    BitSet shapes = new BitSet();
    for (int code = 0; code < atoms.size(); code++) {
      byte first = atoms.length(code) == 0 ? (byte) ' ' : atoms.page(code)[atoms.start(code)];
      if (first < 0 || formats.mayHaveNumber((char) first)) {
        String text = atoms.text(code);
        double number = number(text);
        if (!Double.isNaN(number)) {
          atoms.setNumber(code, number);
          shapes.set(shape(text));
        }
      }
    }
    return shapes.cardinality() <= 1 && !shapes.get(IRREGULAR) ? column : uniteEqualNumbers(column);
  }

  private double number(String text) {
    double plain = typedByHand ? Double.NaN : Formats.DEFAULT.number(text);
    // Only the point and the ISO date are certain; any other text is as somebody typed it.
    boolean certain =
        !Double.isNaN(plain) && (formats.equals(Formats.DEFAULT) || Literals.parse(text) == plain);
    return certain ? plain : formats.number(text);
  }

  /** The same for plain decimals with equally many places, which cannot spell one number twice. */
  private static int shape(String text) {
    int point = text.indexOf('.');
    int start = text.startsWith("-") ? 1 : 0;
    boolean plain =
        text.length() <= 15
            && point != start
            && !(text.startsWith("-0") && Literals.number(text) == 0);
    for (int i = start; i < text.length(); i++) {
      plain &= i == point || (text.charAt(i) >= '0' && text.charAt(i) <= '9');
    }
    if (!plain) {
      return IRREGULAR;
    }
    return point < 0 ? 1 : 1 + text.length() - point;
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
