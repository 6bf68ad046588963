package org.airgraph.loader.type;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;

/**
 * Types a column that joins a stored field: it is read as that field was, whatever its own few
 * values suggest.
 */
public final class FixedTyping {
  private static final int SAMPLE = 256;

  private final LoadOptions options;
  private final LoadReport report;

  public FixedTyping(LoadOptions options, LoadReport report) {
    this.options = options;
    this.report = report;
  }

  /** The column with its nulls and numbers. It takes over the dictionary of {@code raw}. */
  public EncodedColumn apply(EncodedColumn raw, Field field, Dictionary stored) {
    EncodedColumn column = Texts.tidy(raw, options.nullMarkers());
    Optional<Family> family = Family.of(field.kind());
    if (family.isEmpty()) {
      return column;
    }
    AtomDictionary atoms = column.dictionary();
    Spelling spelling = family.get().spelling(convention(family.get(), column, stored));
    boolean bracketsAreText =
        IntStream.range(0, atoms.size()).anyMatch(code -> Brackets.isDoubtful(atoms, code))
            && !Brackets.areNegativeIn(stored);
    for (int code = 0; code < atoms.size(); code++) {
      if (bracketsAreText && Brackets.isDoubtful(atoms, code)) {
        continue;
      }
      double number = spelling.number(atoms.page(code), atoms.start(code), atoms.length(code));
      boolean isCode = spelling instanceof NumberSpelling digits && digits.wasPadded();
      if (Double.isNaN(atoms.number(code)) && !isCode) {
        atoms.setNumber(code, number);
      }
    }
    CodeSet unread = CodeSet.range(atoms.size()).filter(code -> Double.isNaN(atoms.number(code)));
    CodeSet missing = unread.filter(code -> ColumnTyping.isMissing(atoms, code));
    int[] misfits =
        unread.andNot(missing).filter(code -> stored.find(atoms.text(code)).isEmpty()).toArray();
    if (misfits.length > 0) {
      String example = atoms.text(misfits[0]);
      report.warn(
          "%s holds %s, so '%s'%s is merged as text and left out of sums and ranges."
              .formatted(
                  column.name(),
                  family.get().name().toLowerCase(Locale.ROOT),
                  LoadReport.shorten(example),
                  misfits.length == 1 ? "" : ", like " + (misfits.length - 1) + " more,"),
          Texts.nullOption(example));
    }
    return column.withNulls(missing);
  }

  /** As the options say; else as the stored values were read; else as most new values fit. */
  private int convention(Family family, EncodedColumn column, Dictionary stored) {
    // Numbers that the source itself wrote, as a workbook or JSON does, have a decimal point.
    if (family == Family.BOOLEANS
        || (family == Family.NUMBERS && column.kind() != Field.Kind.TEXT)) {
      return 0;
    }
    Optional<Integer> asked =
        family == Family.NUMBERS
            ? options.decimalMark().map(mark -> mark == ',' ? 1 : 0)
            : options.dateOrder().map(FixedTyping::conventionOf);
    if (asked.isPresent()) {
      return asked.get();
    }
    List<Integer> all = family == Family.NUMBERS ? List.of(0, 1) : List.of(0, 1, 2);
    List<Integer> likely = best(all, c -> agreement(family.spelling(c), stored));
    if (likely.size() == 1) {
      return likely.get(0);
    }
    // Year first is read only where the stored values prove it.
    List<Integer> rivals = likely.stream().filter(c -> c < 2).toList();
    AtomDictionary atoms = column.dictionary();
    rivals = best(rivals, c -> Reading.of(atoms, family.spelling(c)).fitCount());
    if (rivals.size() > 1) {
      refuseIfAmbiguous(family, column);
    }
    return rivals.get(0);
  }

  private static int conventionOf(LoadOptions.DateOrder order) {
    return switch (order) {
      case DMY -> 0;
      case MDY -> 1;
      case YMD -> 2;
    };
  }

  private static List<Integer> best(List<Integer> conventions, ToIntFunction<Integer> score) {
    int[] scores = conventions.stream().mapToInt(score).toArray();
    int highest = IntStream.of(scores).max().orElseThrow();
    return IntStream.range(0, scores.length)
        .filter(i -> scores[i] == highest)
        .mapToObj(conventions::get)
        .toList();
  }

  /** How many of a sample of the stored atoms a spelling gives the number they have. */
  private static int agreement(Spelling spelling, Dictionary stored) {
    int agreeing = 0;
    for (int code = 0; code < stored.size(); code += Math.max(1, stored.size() / SAMPLE)) {
      byte[] text = stored.utf8(code);
      agreeing += spelling.number(text, 0, text.length) == stored.number(code) ? 1 : 0;
    }
    return agreeing;
  }

  private static void refuseIfAmbiguous(Family family, EncodedColumn column) {
    AtomDictionary atoms = column.dictionary();
    int doubtful =
        Reading.of(atoms, family.spelling(0))
            .firstDifference(Reading.of(atoms, family.spelling(1)));
    String example = doubtful < 0 ? "" : LoadReport.shorten(atoms.text(doubtful));
    if (doubtful >= 0 && family == Family.DATES) {
      throw new BadInputException(
          "%s: in '%s' day and month cannot be told apart. Add --date-order dmy or --date-order mdy."
              .formatted(column.name(), example));
    }
    if (example.contains(",")) {
      throw new BadInputException(
          "%s: the comma in '%s' may mark decimals or thousands. Add --decimal , or --decimal ."
              .formatted(column.name(), example));
    }
  }
}
