package org.airgraph.loader.link;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.airgraph.loader.link.Candidate.Verdict;
import org.airgraph.loader.link.Profile.Form;
import org.airgraph.loader.link.Vocabulary.Likeness;

/**
 * Weighs names and values for one column and one key. The less a name says, the more of the values
 * must be found, and the less likely it must be that they coincide by chance.
 */
final class Evidence {
  private static final double MOST = 0.5;
  private static final double NEARLY_ALL = 0.8;
  private static final double ALL = 0.98;

  private static final int SERIAL_START = 100;

  private final SourceColumn column;
  private final SourceColumn key;
  private final Vocabulary vocabulary;
  private final Keys keys;
  private final Likeness likeness;
  private final Overlap overlap;
  private final Profile values;
  private final Profile keyValues;
  private final Coincidence coincidence;

  private Evidence(
      SourceColumn column,
      SourceColumn key,
      Likeness likeness,
      Overlap overlap,
      Vocabulary vocabulary,
      Keys keys) {
    this.column = column;
    this.key = key;
    this.likeness = likeness;
    this.overlap = overlap;
    this.vocabulary = vocabulary;
    this.keys = keys;
    values = keys.profile(column);
    keyValues = keys.profile(key);
    coincidence = new Coincidence(key, values, keyValues, overlap);
  }

  /** The candidate, unless nothing speaks for it. */
  static Optional<Candidate> weigh(
      SourceColumn column,
      SourceColumn key,
      Vocabulary vocabulary,
      Keys keys,
      AtomMatcher matcher) {
    boolean identifies = keys.identifies(key);
    if (column == key) {
      return Optional.empty();
    }
    boolean standsForTable = identifies || keys.isAlternative(key);
    Likeness likeness = vocabulary.likeness(column, key, standsForTable);
    boolean worthTrying =
        likeness.compareTo(Likeness.QUALIFIED) >= 0
            || (standsForTable && Coincidence.mayContain(keys.profile(key), keys.profile(column)));
    if (!worthTrying) {
      return Optional.empty();
    }
    Overlap overlap =
        keys.liesInRun(column, key)
            ? new Overlap(1, column.distinct())
            : Overlap.of(column, key, matcher);
    if (overlap.share() == 0) {
      return Optional.empty();
    }
    Evidence evidence = new Evidence(column, key, likeness, overlap, vocabulary, keys);
    Verdict verdict =
        column.table() == key.table() ? evidence.withinTable(matcher) : evidence.betweenTables();
    if (!identifies && verdict == Verdict.LINK) {
      verdict = Verdict.IF_UNCONNECTED;
    }
    if (!key.encoded().isUnique() && verdict.compareTo(Verdict.UNSURE) > 0) {
      verdict = Verdict.UNSURE;
    }
    return verdict == Verdict.NO
        ? Optional.empty()
        : Optional.of(new Candidate(column, key, likeness, overlap, verdict));
  }

  private Verdict withinTable(AtomMatcher matcher) {
    boolean hierarchy = vocabulary.suggestsHierarchy(column);
    boolean named =
        likeness == Likeness.QUALIFIED
            && vocabulary.suggestsReference(column)
            && !Keys.isUnique(column);
    if ((keys.identifies(column) && !hierarchy) || keys.countsRows(column) || isCount()) {
      return Verdict.NO;
    }
    // One value that is no key may stand for "no parent", as 0 often does.
    boolean found = overlap.share() >= NEARLY_ALL || overlap.count() + 1.5 > column.distinct();
    boolean mayBeTree =
        hierarchy || (overlap.share() >= ALL && 10 * overlap.count() >= key.distinct());
    if (!found || !(named || mayBeTree || coincidence.isDistinctive())) {
      return Verdict.NO;
    }
    SelfReference shape = SelfReference.of(column, key, matcher);
    if (shape.copiesKey()) {
      return Verdict.NO;
    }
    if (named || coincidence.isDistinctive()) {
      return Verdict.LINK;
    }
    if (hierarchy ? shape.isForest() : shape.isUnlikelyForest()) {
      return Verdict.TREE;
    }
    return vocabulary.suggestsReference(column) && shape.isForest() ? Verdict.POSSIBLE : Verdict.NO;
  }

  private Verdict betweenTables() {
    if (isCount() || (values.form() == Form.OTHER && !vocabulary.name(column).hasKeyWord())) {
      return Verdict.NO;
    }
    if (keys.identifies(column) && Keys.isUnique(column) && !refersAsKey()) {
      return Verdict.NO;
    }
    return switch (likeness) {
      case TABLE -> byTableName();
      case SAME -> bySameName();
      case QUALIFIED, PARTIAL -> byPartOfName();
      case ABBREVIATED -> byAbbreviation();
      case RELATED, NONE -> byValues();
    };
  }

  /** Whether a table's own key may refer to another's, as in a table that extends another. */
  private boolean refersAsKey() {
    if (likeness == Likeness.TABLE) {
      return !vocabulary.namesOwnTable(column) || vocabulary.name(column).hasKeyWord();
    }
    if (!keys.identifies(key) || vocabulary.likeness(key, column, true) == Likeness.TABLE) {
      return false;
    }
    boolean ownName = vocabulary.namesOwnTable(column) && !vocabulary.name(column).isBareKey();
    return (likeness == Likeness.SAME || coincidence.isDistinctive() || !ownName)
        && precedes(key, column);
  }

  /** Of two equal keys, the one with more values is referred to; their names break a tie. */
  private static boolean precedes(SourceColumn one, SourceColumn other) {
    return one.distinct() != other.distinct()
        ? one.distinct() > other.distinct()
        : SourceColumn.BY_NAME.compare(one, other) < 0;
  }

  private Verdict byTableName() {
    boolean convincing =
        vocabulary.name(column).hasKeyWord()
            || !isNumbered()
            || (coincidence.isSpread() && !vocabulary.namesRow(key));
    return overlap.share() >= MOST && convincing ? Verdict.LINK : Verdict.UNSURE;
  }

  private Verdict bySameName() {
    Name name = vocabulary.name(column);
    if (!keys.identifies(key)) {
      boolean sought =
          name.hasKeyWord() ? !name.isBareKey() : coincidence.isDistinctive() || isOnlyMoment();
      if (!sought
          || (Keys.isUnique(column) && !keys.identifies(column) && !precedes(key, column))) {
        return Verdict.NO;
      }
      // Two tables that each have a key of their own tend to share attributes such as a city.
      boolean attribute =
          !name.hasKeyWord() && keys.hasKey(key.table()) && !coincidence.looksLikeCode();
      if (overlap.share() < (name.hasKeyWord() ? MOST : NEARLY_ALL)) {
        return Verdict.NO;
      }
      return attribute ? Verdict.POSSIBLE : Verdict.IF_UNCONNECTED;
    }
    boolean serial =
        name.isBareKey()
            || (keys.countsRows(key) && (!name.hasKeyWord() || vocabulary.suggestsRowNumber(key)));
    if (serial && column.encoded().isUnique() && !coincidence.isDistinctive()) {
      return overlap.share() >= ALL && coincidence.keyShare() >= ALL
          ? Verdict.POSSIBLE
          : Verdict.NO;
    }
    if (overlap.share() < MOST) {
      return name.isBareKey() ? Verdict.NO : Verdict.UNSURE;
    }
    // Two tables of different length may each be numbering their own rows.
    if (keys.countsRows(column) && keys.countsRows(key) && column.distinct() != key.distinct()) {
      return Verdict.UNSURE;
    }
    return name.isBareKey() && isNumbered() && (!coincidence.isSpread() || isEdition())
        ? Verdict.UNSURE
        : Verdict.LINK;
  }

  /** Whether the tables share most columns, as two years' files do that each number their rows. */
  private boolean isEdition() {
    Set<String> shared = new HashSet<>(column.table().encoded().columnNames());
    shared.retainAll(new HashSet<>(key.table().encoded().columnNames()));
    return shared.size() > 2 && 2 * shared.size() > key.table().columns().size();
  }

  private Verdict byPartOfName() {
    if (!keys.identifies(key)) {
      return vocabulary.name(column).hasKeyWord() && overlap.share() >= ALL && !isNumbered()
          ? Verdict.IF_UNCONNECTED
          : Verdict.NO;
    }
    if (overlap.share() < NEARLY_ALL) {
      return overlap.share() >= MOST && vocabulary.name(column).hasKeyWord()
          ? Verdict.UNSURE
          : Verdict.NO;
    }
    if (values.form() == Form.MOMENTS) {
      return vocabulary.namesOwnTable(key) ? Verdict.LINK : Verdict.POSSIBLE;
    }
    boolean marked = vocabulary.name(column).hasKeyWord();
    boolean convincing =
        !isNumbered() || coincidence.isSpread() || (marked && likeness == Likeness.QUALIFIED);
    return convincing && !(keys.countsRows(column) && !marked) ? Verdict.LINK : Verdict.UNSURE;
  }

  private Verdict byAbbreviation() {
    if (overlap.share() < NEARLY_ALL) {
      return Verdict.NO;
    }
    boolean initial = vocabulary.names(column).stream().anyMatch(n -> n.subject().length() < 3);
    boolean fits = coincidence.isSpread() && (!initial || keyValues.least() >= SERIAL_START);
    return !isNumbered() || coincidence.isDistinctive() || fits ? Verdict.LINK : Verdict.UNSURE;
  }

  private Verdict byValues() {
    if (keys.countsRows(column) || overlap.share() < NEARLY_ALL) {
      return Verdict.NO;
    }
    if (coincidence.isDistinctive()) {
      return keys.identifies(key) || (coincidence.looksLikeCode() && overlap.share() >= ALL)
          ? Verdict.LINK
          : Verdict.POSSIBLE;
    }
    if (overlap.share() < ALL
        || (keys.identifies(column) && Keys.isUnique(column))
        || (isNumbered() && (!coincidence.isSpread() || vocabulary.namesRow(key)))) {
      return Verdict.NO;
    }
    if (isNumbered()
        && values.least() >= SERIAL_START
        && overlap.count() > 2
        && keyValues.least() >= SERIAL_START) {
      return Verdict.UNSURE;
    }
    if (!vocabulary.suggestsReference(column)) {
      return coincidence.keyShare() >= NEARLY_ALL && overlap.count() > 2
          ? Verdict.POSSIBLE
          : Verdict.NO;
    }
    if (likeness == Likeness.RELATED && coincidence.keyShare() >= ALL) {
      return Verdict.LINK;
    }
    // A "line_number" counts rather than refers.
    return vocabulary.name(column).keyWord().startsWith("n") ? Verdict.POSSIBLE : Verdict.UNSURE;
  }

  private boolean isNumbered() {
    return values.form() == Form.NUMBERS;
  }

  private boolean isCount() {
    return isNumbered() && vocabulary.suggestsCount(column) && likeness != Likeness.SAME;
  }

  private boolean isOnlyMoment() {
    return values.form() == Form.MOMENTS && !keys.hasKey(key.table());
  }
}
