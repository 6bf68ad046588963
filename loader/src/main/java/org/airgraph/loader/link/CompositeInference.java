package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.airgraph.model.Codes;

/** Finds references to keys of several columns, among the columns that two tables name alike. */
final class CompositeInference {
  private static final int MOST_PARTS = 5;

  /** Keys are sought among the first so many of the columns that two tables share. */
  private static final int MOST_COLUMNS = 8;

  private static final int SAMPLE_ROWS = 400;
  private static final int LONGEST_LABEL = 20;

  /** If hardly any of these rows has a match, the rest are not tried. */
  private static final int FIRST_ROWS = 24;

  /** In a table of more rows, it pays to look at values before testing for uniqueness. */
  private static final int LARGE = 50_000;

  private static final double MOST = 0.5;
  private static final double NEARLY_ALL = 0.9;
  private static final double ALL = 0.98;

  private final Vocabulary vocabulary;
  private final Keys keys;
  private final AtomMatcher matcher;
  private final Map<SourceTable, Map<String, SourceColumn>> partsByName = new HashMap<>();
  private final Map<List<SourceColumn>, List<List<SourceColumn>>> keysAmong = new HashMap<>();
  private final Map<List<SourceColumn>, Boolean> uniqueness = new HashMap<>();
  private final Map<List<SourceColumn>, RowIndex> indexes = new HashMap<>();
  private final Accepted known;
  private final Set<Set<SourceTable>> linkedPairs = new HashSet<>();
  private final List<Reference> found = new ArrayList<>();
  private final List<Reference> unsure = new ArrayList<>();

  /** Searches all pairs of tables that the {@code known} references do not join directly. */
  CompositeInference(
      List<SourceTable> tables,
      Accepted known,
      Vocabulary vocabulary,
      Keys keys,
      AtomMatcher matcher) {
    this.vocabulary = vocabulary;
    this.known = known;
    this.keys = keys;
    this.matcher = matcher;
    Set<Set<SourceColumn>> settled = new HashSet<>();
    for (Reference reference : known.references()) {
      settled.add(Set.copyOf(reference.from()));
      linkedPairs.add(pair(reference.fromTable(), reference.toTable()));
    }
    tables.forEach(table -> partsByName.put(table, possibleParts(table)));
    // Of several tables with one key, the one it is named after is referred to, else the largest.
    Set<SourceTable> named = new HashSet<>(tables.stream().filter(this::hasOwnPart).toList());
    List<SourceTable> preferred =
        tables.stream()
            .sorted(
                Comparator.comparing((SourceTable table) -> !named.contains(table))
                    .thenComparingInt(table -> -table.rowCount())
                    .thenComparing(SourceTable::name))
            .toList();
    for (int from = 0; from < preferred.size(); from++) {
      for (int to = 0; to < preferred.size(); to++) {
        if (to != from && !linkedPairs.contains(pair(preferred.get(from), preferred.get(to)))) {
          search(preferred.get(from), preferred.get(to), to < from, settled);
        }
      }
    }
    unsure.removeIf(reference -> settled.contains(Set.copyOf(reference.from())));
  }

  List<Reference> found() {
    return found;
  }

  List<Reference> unsure() {
    return unsure;
  }

  private void search(
      SourceTable from, SourceTable to, boolean mayBeOneToOne, Set<Set<SourceColumn>> settled) {
    Map<SourceColumn, SourceColumn> partners = partners(from, to);
    List<SourceColumn> shared = List.copyOf(partners.keySet());
    if (!isAnchored(shared, to)) {
      return;
    }
    List<List<SourceColumn>> minimal = keysAmong.computeIfAbsent(shared, this::minimalKeys);
    // Where references identify a row, a rank or the like beside one of them is just its property.
    boolean byReferences = minimal.stream().anyMatch(this::allRefer);
    for (List<SourceColumn> key : minimal) {
      List<SourceColumn> columns = key.stream().map(p -> partners.getOrDefault(p, p)).toList();
      if (settled.contains(Set.copyOf(columns)) || Set.copyOf(columns).size() < key.size()) {
        return;
      }
      if (byReferences && !key.stream().allMatch(this::isKeyLike)) {
        continue;
      }
      boolean oneToOne = isUnique(columns);
      // Facts that merely have the same dimensions meet in a hidden table, with no link.
      boolean allLinked = allRefer(key) && allRefer(columns);
      if ((oneToOne && !mayBeOneToOne) || (allLinked && (oneToOne || keys.hasKey(to)))) {
        continue;
      }
      boolean leading = key.get(key.size() - 1).index() <= key.size() && !keys.hasKey(to);
      double share = shareFound(columns, key);
      Reference reference = new Reference(columns, key, Reference.Reason.NAME);
      if (share >= (allLinked ? ALL : leading ? MOST : NEARLY_ALL)) {
        found.add(reference);
        settled.add(Set.copyOf(columns));
        linkedPairs.add(pair(from, to));
        return;
      }
      if (share >= MOST && !allLinked) {
        unsure.add(reference);
        return;
      }
    }
  }

  /** In a table with a key of its own, plain columns are unique together only by chance. */
  private boolean isAnchored(List<SourceColumn> parts, SourceTable table) {
    return !keys.hasKey(table) || parts.stream().anyMatch(this::isKeyLike);
  }

  private boolean allRefer(List<SourceColumn> columns) {
    return columns.stream().allMatch(known::refers);
  }

  private boolean isKeyLike(SourceColumn column) {
    return known.refers(column) || vocabulary.name(column).hasKeyWord();
  }

  /** For the columns of {@code to} that may be parts of a key, their namesakes in {@code from}. */
  private Map<SourceColumn, SourceColumn> partners(SourceTable from, SourceTable to) {
    Map<String, SourceColumn> offered = partsByName.getOrDefault(from, Map.of());
    Map<SourceColumn, SourceColumn> partners = new LinkedHashMap<>();
    for (Map.Entry<String, SourceColumn> entry :
        partsByName.getOrDefault(to, Map.of()).entrySet()) {
      SourceColumn part = entry.getValue();
      SourceColumn partner = offered.get(entry.getKey());
      if (partner != null
          && !part.encoded().isUnique()
          && (to.rowCount() < LARGE || Overlap.of(partner, part, matcher).share() > 0)) {
        partners.putIfAbsent(part, partner);
      }
      if (partners.size() == MOST_COLUMNS) {
        break;
      }
    }
    return partners;
  }

  /** The columns under each of their names; a bare "id" goes by its table's name. */
  private Map<String, SourceColumn> possibleParts(SourceTable table) {
    Map<String, SourceColumn> parts = new LinkedHashMap<>();
    for (SourceColumn column : table.columns()) {
      if (keys.profile(column).form() != Profile.Form.OTHER && !isProse(column)) {
        for (Name name : vocabulary.names(column)) {
          for (Name owner : name.isBareKey() ? vocabulary.names(table) : List.<Name>of()) {
            parts.putIfAbsent(owner.subject() + name.spelling(), column);
          }
          // Within a composite key that no table is named for, "id" is as good a part as any.
          if (!name.isBareKey() || (column.index() == 0 && vocabulary.names(column).size() == 1)) {
            parts.putIfAbsent(name.spelling(), column);
          }
        }
      }
    }
    return parts;
  }

  /** Comments are no part of a key, and looking them up would mean hashing them all. */
  private boolean isProse(SourceColumn column) {
    return keys.profile(column).meanLength() > LONGEST_LABEL
        && column.distinct() > LARGE
        && IntStream.range(0, SAMPLE_ROWS)
            .anyMatch(atom -> column.dictionary().text(atom).contains(" "));
  }

  private boolean hasOwnPart(SourceTable table) {
    return table.columns().stream().limit(MOST_PARTS).anyMatch(keys::isNamedAsKey);
  }

  /**
   * The anchored combinations that are unique while none of their subsets is, the shortest first.
   */
  private List<List<SourceColumn>> minimalKeys(List<SourceColumn> columns) {
    List<Integer> masks = new ArrayList<>();
    List<List<SourceColumn>> minimal = new ArrayList<>();
    for (int size = 2; size <= Math.min(MOST_PARTS, columns.size()); size++) {
      for (int next = 0; next < 1 << columns.size(); next++) {
        int mask = next;
        if (Integer.bitCount(mask) == size && masks.stream().noneMatch(m -> (mask & m) == m)) {
          List<SourceColumn> key =
              IntStream.range(0, columns.size())
                  .filter(position -> (mask >> position & 1) == 1)
                  .mapToObj(columns::get)
                  .toList();
          if (isAnchored(key, key.get(0).table()) && isUnique(key)) {
            masks.add(mask);
            if (!isUniqueWithoutAnchors(key)) {
              minimal.add(key);
            }
          }
        }
      }
    }
    return minimal;
  }

  /** Combinations without an anchor are many and never used, so only this one is tested. */
  private boolean isUniqueWithoutAnchors(List<SourceColumn> key) {
    List<SourceColumn> plain = key.stream().filter(column -> !isKeyLike(column)).toList();
    return plain.size() > 1 && plain.size() < key.size() && isUnique(plain);
  }

  private boolean isUnique(List<SourceColumn> key) {
    double combinations =
        key.stream().mapToDouble(SourceColumn::distinct).reduce(1, (a, b) -> a * b);
    return 2 * combinations > key.get(0).table().rowCount()
        && uniqueness.computeIfAbsent(key, columns -> RowIndex.isKey(codes(columns)));
  }

  /** The share of a sample of rows whose key is found, of those that have all its parts. */
  private double shareFound(List<SourceColumn> columns, List<SourceColumn> key) {
    RowIndex index = indexes.computeIfAbsent(key, parts -> new RowIndex(codes(parts)));
    List<Codes> own = codes(columns);
    List<Codes> translated =
        IntStream.range(0, key.size())
            .mapToObj(part -> matcher.asAtomsOf(columns.get(part), key.get(part)))
            .toList();
    int rows = columns.get(0).table().rowCount();
    int tried = 0;
    int matched = 0;
    for (int step = 0; step < Math.min(rows, SAMPLE_ROWS); step++) {
      if (tried >= FIRST_ROWS && 8 * matched < tried) {
        return 0;
      }
      int row = Overlap.sampled(step, rows);
      if (RowIndex.isComplete(own, row)) {
        tried++;
        matched += index.find(translated, row) == RowIndex.NONE ? 0 : 1;
      }
    }
    return matched == 0 ? 0 : (double) matched / tried;
  }

  private static List<Codes> codes(List<SourceColumn> columns) {
    return columns.stream().map(SourceColumn::codes).toList();
  }

  private static Set<SourceTable> pair(SourceTable one, SourceTable other) {
    return Set.copyOf(List.of(one, other));
  }
}
