package org.airgraph.loader.type;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Field.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Types one column in two steps: first what its own values show, then, where they leave a choice,
 * what the options or the rest of the table say.
 */
final class ColumnTyping {
  /** What programs write for a missing number or date, in upper case. */
  private static final Set<String> MISSING = Set.of("NA", "N/A", "NULL", "\\N", "NAN", "#N/A");

  private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?inf(inity)?");

  private static final double RARE = 0.05;

  private final LoadOptions options;
  private final String label;
  private final EncodedColumn column;
  private final AtomDictionary atoms;
  private final @Nullable Kind wanted;
  private final @Nullable Family family;

  /** By convention. Empty for text, and for a column whose source gave all its numbers. */
  private final Reading[] readings;

  ColumnTyping(String table, EncodedColumn raw, LoadOptions options) {
    this.options = options;
    label = table + "." + raw.name();
    column = Texts.tidy(raw, options.nullMarkers());
    atoms = column.dictionary();
    wanted = options.kinds().get(label);
    boolean yearFirst = options.dateOrder().equals(Optional.of(LoadOptions.DateOrder.YMD));
    Optional<Family> found =
        wanted != null
            ? Family.of(wanted)
            : isNumbered() ? Optional.empty() : Family.likeliest(atoms, yearFirst);
    family = found.orElse(null);
    readings = found.map(likely -> read(likely, yearFirst)).orElse(new Reading[0]);
  }

  private boolean isNumbered() {
    return IntStream.range(0, atoms.size()).noneMatch(code -> Double.isNaN(atoms.number(code)));
  }

  private Reading[] read(Family likely, boolean yearFirst) {
    // Numbers that the source itself wrote, as a workbook or JSON does, have a decimal point.
    boolean fixed = likely == Family.NUMBERS && column.kind() != Kind.TEXT;
    boolean single = fixed || likely == Family.BOOLEANS || (likely == Family.DATES && yearFirst);
    Spelling spelling = likely.spelling(likely == Family.DATES && yearFirst ? 2 : 0);
    Reading first = Reading.of(atoms, spelling);
    return single || (first.fitCount() == atoms.size() && !spelling.usedConvention)
        ? new Reading[] {first}
        : new Reading[] {first, Reading.of(atoms, likely.spelling(1), first.fitCount())};
  }

  /** The convention that the column's own values prove, if they are of this family. */
  OptionalInt evidence(Family asked) {
    int proven = proven();
    return family == asked && proven >= 0 && isTypedBy(readings[proven])
        ? OptionalInt.of(proven)
        : OptionalInt.empty();
  }

  private int proven() {
    if (readings.length < 2 || readings[0].fitCount() == readings[1].fitCount()) {
      return -1;
    }
    return readings[0].fitCount() > readings[1].fitCount() ? 0 : 1;
  }

  /** The typed column, given the convention for each family that is known from elsewhere. */
  EncodedColumn finish(OptionalInt decimalMark, OptionalInt dateOrder, LoadReport report) {
    if (readings.length == 0) {
      return wanted == null && isNumbered() ? column : asText(report);
    }
    OptionalInt known = family == Family.NUMBERS ? decimalMark : dateOrder;
    int proven = proven();
    Reading chosen = readings[proven >= 0 ? proven : known.orElse(0) % readings.length];
    Reading reading = wanted == null ? Brackets.settle(chosen, atoms) : chosen;
    if (wanted == null && !isTypedBy(reading)) {
      if (reading.fitCount() == atoms.size() && holdsCodes(reading) && !hasOneWidth(reading)) {
        report.note(
            "%s is kept as text, without sums or ranges: '%s' looks like a code."
                .formatted(label, LoadReport.shorten(atoms.text(reading.padded().nextSetBit(0)))),
            "its type in a --model file");
      }
      return asText(report);
    }
    int doubtful = readings.length < 2 ? -1 : readings[0].firstDifference(readings[1]);
    if (proven < 0 && doubtful >= 0) {
      if (known.isPresent()) {
        reportBorrowed(atoms.text(doubtful), known.getAsInt(), report);
      } else if (!settle(atoms.text(doubtful), report)) {
        return asText(report);
      }
    }
    return typed(reading, report);
  }

  /** Tells of a doubtful value that was read as other columns are, unless that is no surprise. */
  private void reportBorrowed(String example, int convention, LoadReport report) {
    String start = label + ": '" + example + "' is read with ";
    if (family == Family.DATES && options.dateOrder().isEmpty()) {
      report.note(
          start + (convention == 0 ? "the day" : "the month") + " first, as in other columns.",
          convention == 0 ? "--date-order mdy" : "--date-order dmy");
    } else if (family == Family.NUMBERS
        && options.decimalMark().isEmpty()
        && (convention == 1 || example.contains(","))) {
      report.note(
          start
              + (convention == 0 ? "a decimal point" : "a decimal comma")
              + ", as in other columns.",
          convention == 0 ? "--decimal ," : "--decimal .");
    }
  }

  /** Reports a value that can be read in two ways, and returns whether to take the first. */
  private boolean settle(String example, LoadReport report) {
    if (family == Family.DATES) {
      report.warn(
          label + " is kept as text: in '" + example + "' day and month cannot be told apart.",
          "--date-order dmy, or --date-order mdy");
      return false;
    } else if (example.contains(",")) {
      report.warn(
          "%s is kept as text: the comma in '%s' may mark decimals or thousands."
              .formatted(label, example),
          "--decimal , for decimals, or --decimal . for thousands");
      return false;
    }
    report.note(
        label + ": the point in '" + example + "' is read as a decimal point.",
        "--decimal , if it marks thousands");
    return true;
  }

  /** Whether at least half of the cells fit, and none looks like a code. */
  private boolean isTypedBy(Reading reading) {
    if (reading.kind() == Kind.TEXT || holdsCodes(reading)) {
      return false;
    }
    if (reading.fitCount() == atoms.size()) {
      return true;
    }
    long balance = 0;
    int[] cells = cellCounts();
    for (int code = 0; code < cells.length; code++) {
      if (reading.fits(code)) {
        balance += cells[code];
      } else if (!isMissing(atoms, code) && !isInfinity(code)) {
        balance -= cells[code];
      }
    }
    return balance >= 0;
  }

  /** It has no number here, but speaks for a column of numbers, as among odds ratios. */
  private boolean isInfinity(int code) {
    return family == Family.NUMBERS
        && atoms.length(code) <= "-Infinity".length()
        && INFINITY.matcher(atoms.text(code)).matches();
  }

  /** Whether leading zeros are the column's style, rather than a slip in a few of its cells. */
  private boolean holdsCodes(Reading reading) {
    if (reading.padded().isEmpty()) {
      return false;
    }
    int[] cells = cellCounts();
    long padded = reading.padded().stream().mapToLong(code -> cells[code]).sum();
    return hasOneWidth(reading)
        || padded > RARE * Arrays.stream(cells).sum()
        || IntStream.range(0, atoms.size())
            .anyMatch(code -> !reading.fits(code) && !isMissing(atoms, code));
  }

  private boolean hasOneWidth(Reading reading) {
    int width = atoms.length(reading.padded().nextSetBit(0));
    return IntStream.range(0, atoms.size())
        .allMatch(code -> !reading.fits(code) || atoms.length(code) == width);
  }

  private int[] cellCounts() {
    int[] counts = new int[atoms.size()];
    Codes codes = column.codes();
    for (int row = 0; row < codes.size(); row++) {
      int code = codes.get(row);
      if (code != Codes.NULL) {
        counts[code]++;
      }
    }
    return counts;
  }

  static boolean isMissing(AtomDictionary atoms, int code) {
    return atoms.length(code) <= 4 && MISSING.contains(atoms.text(code).toUpperCase(Locale.ROOT));
  }

  private EncodedColumn typed(Reading reading, LoadReport report) {
    Brackets.report(reading, atoms, label, report);
    atoms.adoptNumbers(reading.numbers());
    int[] unread =
        IntStream.range(0, reading.fitCount() == atoms.size() ? 0 : atoms.size())
            .filter(code -> !reading.fits(code))
            .toArray();
    int[] misfits = Arrays.stream(unread).filter(code -> !isMissing(atoms, code)).toArray();
    if (misfits.length > 0) {
      String example = atoms.text(misfits[0]);
      report.warn(
          "%s holds %s, but '%s'%s stays text and is left out of sums and ranges."
              .formatted(
                  label,
                  reading.kind() == Kind.TIME
                      ? "times"
                      : String.valueOf(family).toLowerCase(Locale.ROOT),
                  LoadReport.shorten(example),
                  misfits.length == 1 ? "" : ", like " + (misfits.length - 1) + " more,"),
          Texts.nullOption(example));
    }
    return column
        .withKind(wanted != null ? wanted : reading.kind())
        .withNulls(CodeSet.ofSorted(unread).filter(code -> isMissing(atoms, code)));
  }

  private EncodedColumn asText(LoadReport report) {
    if (wanted != null) {
      IntStream.range(0, atoms.size()).forEach(code -> atoms.setNumber(code, Double.NaN));
    } else {
      Texts.remark(label, atoms, report);
    }
    return column.withKind(Kind.TEXT).withNullMarkers(Texts.find(atoms, Typing.NULL_MARKERS));
  }
}
