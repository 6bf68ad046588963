package org.airgraph.loader.link;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What the names of a load's tables and columns say about which column refers to which key. */
final class Vocabulary {
  /** How a column's name relates to a key, weakest first. */
  enum Likeness {
    NONE,
    /** It shares the start of a word with the table: {@code paid_via} and {@code payers}. */
    RELATED,
    /** It shortens the table's name: {@code dept_no}. */
    ABBREVIATED,
    /** It is the last part of the table's name: {@code status_id} and {@code ticket_statuses}. */
    PARTIAL,
    /** It is the name of the key or table with a qualifier: {@code home_team_id}. */
    QUALIFIED,
    /** It is the name of the key. */
    SAME,
    /** It is the name of the table. */
    TABLE
  }

  private static final int SHORTEST_ROOT = 4;
  private static final Name ROW = Name.of("row");

  // These sets hold stems, as Name makes them.
  private static final Set<String> PREPOSITIONS = Set.of("bi", "to", "via", "from", "of", "for");
  private static final Set<String> HIERARCHY =
      Set.of(
          "parent",
          "manager",
          "mgr",
          "bos",
          "supervisor",
          "superior",
          "report",
          "mentor",
          "mother",
          "father",
          "broader",
          "repli");
  private static final Set<String> NUMBERED =
      Set.of(
          "row", "record", "rec", "lin", "entri", "obs", "object", "index", "seq", "serial", "auto",
          "uniqu");
  private static final Set<String> COUNTING =
      Set.of(
          "n", "num", "number", "no", "count", "cnt", "total", "sum", "max", "min", "per", "has",
          "is");

  /** Each name in full, and then without what all its neighbours' names start or end with. */
  private final Map<SourceTable, List<Name>> tableNames = new HashMap<>();

  private final Map<SourceColumn, List<Name>> columnNames = new HashMap<>();

  private final Set<SourceColumn> ownKeys = new HashSet<>();

  Vocabulary(List<SourceTable> tables) {
    List<Name> full = tables.stream().map(table -> Name.ofTable(table.name())).toList();
    int start = sharedWords(full, false);
    int end = sharedWords(full, true);
    for (int index = 0; index < tables.size(); index++) {
      Name name = full.get(index);
      int size = name.words().size();
      tableNames.put(
          tables.get(index),
          start + end > 0 && start + end < size
              ? List.of(name, name.slice(start, size - end))
              : List.of(name));
      addColumns(tables.get(index).columns());
      tables.get(index).columns().stream().filter(this::isNamedAsOwnKey).forEach(ownKeys::add);
    }
  }

  private void addColumns(List<SourceColumn> columns) {
    List<Name> full = columns.stream().map(column -> Name.of(column.name())).toList();
    List<String> prefix = usualPrefix(full);
    for (int index = 0; index < columns.size(); index++) {
      Name name = full.get(index);
      List<Name> names = new ArrayList<>(List.of(name));
      if (!prefix.isEmpty()
          && firstWord(name).equals(prefix)
          && (name.words().size() > 1 || name.hasKeyWord())) {
        names.add(name.slice(1, name.words().size()));
      }
      columnNames.put(columns.get(index), names);
    }
  }

  /** The word that all names start with, or nearly all, as when a column was added; or none. */
  private static List<String> usualPrefix(List<Name> names) {
    int least = Math.max(2, Math.min(names.size(), Math.max(3, (3 * names.size() + 3) / 4)));
    Map<List<String>, Integer> counts = new HashMap<>();
    for (Name name : names) {
      if (counts.merge(firstWord(name), 1, Integer::sum) >= least) {
        return firstWord(name);
      }
    }
    return List.of();
  }

  private static List<String> firstWord(Name name) {
    return name.words().subList(0, Math.min(1, name.words().size()));
  }

  /** How many words all of two or more names have in common at their start or end. */
  private static int sharedWords(List<Name> names, boolean atEnd) {
    int shortest = names.stream().mapToInt(name -> name.words().size()).min().orElse(0);
    int shared = 0;
    while (names.size() > 1 && shared < shortest) {
      int offset = shared;
      if (names.stream()
              .map(name -> name.words().get(atEnd ? name.words().size() - 1 - offset : offset))
              .distinct()
              .count()
          > 1) {
        break;
      }
      shared++;
    }
    return shared;
  }

  /** The column's name in full, then without its table's prefix if it has one. */
  List<Name> names(SourceColumn column) {
    return requireNonNull(columnNames.get(column));
  }

  Name name(SourceColumn column) {
    return names(column).get(0);
  }

  List<Name> names(SourceTable table) {
    return requireNonNull(tableNames.get(table));
  }

  /** Whether the name is that of a key of the column's own table: "id", or "customer_id" there. */
  boolean namesOwnTable(SourceColumn column) {
    return ownKeys.contains(column);
  }

  private boolean isNamedAsOwnKey(SourceColumn column) {
    for (Name name : names(column)) {
      Predicate<Name> named =
          table ->
              name.subject().equals(table.subject())
                  || (name.hasKeyWord() && (name.abbreviates(table) || table.endsWith(name)));
      if (name.isBareKey()
          || (name.qualifier().isEmpty() && names(column.table()).stream().anyMatch(named))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the name is the kind that a reference has: "owner_id", "approved_by". */
  boolean suggestsReference(SourceColumn column) {
    Name name = name(column);
    return name.hasKeyWord()
        || suggestsHierarchy(column)
        || (name.words().size() > 1
            && PREPOSITIONS.contains(name.words().get(name.words().size() - 1)));
  }

  boolean suggestsHierarchy(SourceColumn column) {
    return name(column).hasAnyOf(HIERARCHY) && !suggestsCount(column);
  }

  /** Whether the name says nothing about what is numbered: "row_id", "record_no". */
  boolean suggestsRowNumber(SourceColumn column) {
    return name(column).subject().length() < 2 || namesRow(column);
  }

  /** Whether the name speaks of rows as such: "row_id", or "orders_row" in nested data. */
  boolean namesRow(SourceColumn column) {
    Name name = name(column);
    return NUMBERED.contains(name.subject()) || name.endsWith(ROW);
  }

  /** Whether a column of integers by this name would count things: "visits", "n_visit". */
  boolean suggestsCount(SourceColumn column) {
    Name name = names(column).get(names(column).size() - 1);
    return !name.hasKeyWord() && (name.plural() || name.hasAnyOf(COUNTING));
  }

  /**
   * The closest relation between a column's name and a key.
   *
   * @param identifies whether the key stands for its table, so that the table's name counts too
   */
  Likeness likeness(SourceColumn column, SourceColumn key, boolean identifies) {
    Likeness best = Likeness.NONE;
    for (Name name : names(column)) {
      // "c_id" without its prefix must not become the namesake of every "id".
      if (!name.isBareKey() || names(column).size() == 1) {
        for (Name keyName : names(key)) {
          if (!keyName.isBareKey() || names(key).size() == 1) {
            best = closer(best, toKey(name, keyName));
          }
          for (Name table : names(key.table())) {
            if (name.spelling().startsWith(table.subject())
                && name.spelling().equals(table.subject() + keyName.spelling())) {
              return Likeness.TABLE;
            }
          }
        }
        for (Name table : identifies ? names(key.table()) : List.<Name>of()) {
          best = closer(best, toTable(name, table, column.table()));
        }
      }
    }
    return best;
  }

  private static Likeness toKey(Name name, Name key) {
    if (name.spelling().equals(key.spelling())) {
      return name.spelling().isEmpty() ? Likeness.NONE : Likeness.SAME;
    }
    boolean alike = key.qualifier().isEmpty() && name.keyWord().equals(key.keyWord());
    return alike && !key.words().isEmpty() && name.endsWith(key)
        ? Likeness.QUALIFIED
        : Likeness.NONE;
  }

  private Likeness toTable(Name name, Name table, SourceTable referring) {
    if (name.words().isEmpty()) {
      return Likeness.NONE;
    }
    if (name.endsWith(table)) {
      boolean plain = name.qualifier().isEmpty() && name.subject().equals(table.subject());
      return plain ? Likeness.TABLE : Likeness.QUALIFIED;
    }
    if (table.endsWith(name)) {
      // "type_id" in products means product_types rather than any other types.
      boolean own =
          names(referring).stream()
              .anyMatch(owner -> table.subject().equals(owner.subject() + name.subject()));
      return own ? Likeness.TABLE : Likeness.PARTIAL;
    }
    // "user_id" does not shorten user_logs; it names another table.
    if (name.hasKeyWord()
        && name.abbreviates(table)
        && !name.words().get(0).equals(table.words().get(0))) {
      return Likeness.ABBREVIATED;
    }
    String first = name.words().get(0);
    return !name.hasKeyWord()
            && first.length() >= SHORTEST_ROOT
            && first.length() < table.subject().length()
            && table.words().size() == 1
            && table.subject().startsWith(first)
        ? Likeness.RELATED
        : Likeness.NONE;
  }

  private static Likeness closer(Likeness one, Likeness other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
