package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.link.Candidate.Verdict;
import org.airgraph.loader.link.Vocabulary.Likeness;
import org.airgraph.loader.table.ForeignKey;

/**
 * Finds the references that the user has not given: declared ones, then for each column at most one
 * key, then composite keys. What is in doubt is not linked, but offered as an option.
 */
final class Inference {
  private static final int OFFERS_PER_COLUMN = 2;
  private static final int MOST_OFFERS = 20;

  /** A key that holds this much more of a column's values than another is the better one. */
  private static final double CLEAR_LEAD = 0.1;

  private final List<SourceTable> tables;
  private final Choices choices;
  private final AtomMatcher matcher;
  private final Vocabulary vocabulary;
  private final Keys keys;
  private final List<Reference> references = new ArrayList<>();
  private final List<Reference> offers = new ArrayList<>();
  private final Set<SourceColumn> referring = new HashSet<>();
  private final Set<SourceTable> referenced = new HashSet<>();
  private final Groups<SourceTable> islands = new Groups<>();
  private final Groups<SourceColumn> fields = new Groups<>();

  Inference(List<SourceTable> tables, Choices choices, AtomMatcher matcher) {
    this.tables = tables;
    this.choices = choices;
    this.matcher = matcher;
    vocabulary = new Vocabulary(tables);
    keys = new Keys(tables, vocabulary);
  }

  /** The references to add to the given ones. */
  List<Reference> run() {
    choices.given().forEach(this::accept);
    addDeclared();
    List<List<Candidate>> candidates =
        tables.stream()
            .flatMap(table -> table.columns().stream())
            .filter(column -> column.distinct() > 0 && !referring.contains(column))
            .sorted(SourceColumn.BY_NAME)
            .toList()
            .parallelStream()
            .map(this::candidates)
            .filter(ranked -> !ranked.isEmpty())
            .toList();
    for (List<Candidate> ranked : candidates) {
      if (ranked.get(0).verdict().compareTo(Verdict.TREE) >= 0 && isClear(ranked)) {
        acceptIfNew(ranked.get(0).reference());
      }
    }
    CompositeInference composites =
        new CompositeInference(tables, references, vocabulary, keys, matcher);
    composites.found().stream().filter(found -> !choices.forbids(found)).forEach(this::accept);
    for (List<Candidate> ranked : candidates) {
      Candidate best = ranked.get(0);
      if (best.verdict() == Verdict.IF_UNCONNECTED && !isConnected(best.reference())) {
        acceptIfNew(best.reference());
      }
    }
    candidates.forEach(ranked -> offers.addAll(offers(ranked)));
    composites.unsure().stream()
        .filter(unsure -> !choices.forbids(unsure) && !isConnected(unsure))
        .forEach(offers::add);

    return references.subList(choices.given().size(), references.size());
  }

  private void addDeclared() {
    Map<String, SourceTable> byName = new HashMap<>();
    tables.forEach(table -> byName.put(table.name(), table));
    Set<List<SourceColumn>> overruled = new HashSet<>();
    choices.given().forEach(given -> overruled.add(given.from()));
    for (SourceTable table : tables) {
      for (ForeignKey key : table.encoded().foreignKeys()) {
        SourceTable target = byName.get(key.table());
        if (target != null) {
          Reference declared =
              new Reference(
                  key.columns().stream().map(table::column).toList(),
                  key.referencedColumns().stream().map(target::column).toList(),
                  Reference.Reason.DECLARED);
          if (!choices.forbids(declared)
              && !overruled.contains(declared.from())
              && !declared.from().equals(declared.to())
              && references.stream().noneMatch(declared::joinsSameColumns)) {
            accept(declared);
          }
        }
      }
    }
  }

  /** The keys that a column may refer to, the likeliest first. */
  private List<Candidate> candidates(SourceColumn column) {
    return keys.candidates().stream()
        .filter(key -> key.table() != column.table() || keys.identifies(key))
        .flatMap(key -> Evidence.weigh(column, key, vocabulary, keys, matcher).stream())
        .filter(candidate -> !choices.forbids(candidate.reference()))
        .sorted(
            Comparator.comparing(Candidate::verdict)
                .thenComparing(Candidate::likeness)
                .thenComparingDouble(candidate -> candidate.overlap().share())
                .thenComparing(candidate -> vocabulary.namesOwnTable(candidate.key()))
                .thenComparingInt(candidate -> candidate.key().distinct())
                .reversed())
        .toList();
  }

  /** Whether the first candidate has no rival, other than copies of the same key. */
  private boolean isClear(List<Candidate> ranked) {
    Candidate best = ranked.get(0);
    for (Candidate other : ranked.subList(1, ranked.size())) {
      boolean asGood =
          other.verdict() == best.verdict()
              && other.likeness() == best.likeness()
              && other.overlap().share() > best.overlap().share() - CLEAR_LEAD;
      boolean betterNamed =
          other.likeness().compareTo(Likeness.QUALIFIED) >= 0
              && other.likeness().compareTo(best.likeness()) > 0
              && keys.identifies(other.key());
      if ((asGood || betterNamed) && !isSameKey(best.key(), other.key())) {
        return false;
      }
    }
    return true;
  }

  private boolean isSameKey(SourceColumn one, SourceColumn other) {
    return one.table() == other.table() || links(one, other) || links(other, one);
  }

  private boolean links(SourceColumn column, SourceColumn key) {
    return Evidence.weigh(column, key, vocabulary, keys, matcher)
        .filter(candidate -> candidate.verdict() == Verdict.LINK)
        .isPresent();
  }

  /** Skips the way back of a link between two keys, and a column that has its link by now. */
  private void acceptIfNew(Reference reference) {
    SourceColumn column = reference.from().get(0);
    if (!referring.contains(column) && !sharesField(column, reference.to().get(0))) {
      accept(reference);
    }
  }

  private void accept(Reference reference) {
    references.add(reference);
    fields.joinEach(reference.from(), reference.to());
    islands.join(reference.fromTable(), reference.toTable());
    if (reference.from().size() == 1) {
      referring.addAll(reference.from());
    }
    if (reference.fromTable() != reference.toTable()) {
      referenced.add(reference.toTable());
    }
  }

  private boolean sharesField(SourceColumn one, SourceColumn other) {
    return fields.leader(one) == fields.leader(other);
  }

  private boolean isConnected(Reference reference) {
    return islands.leader(reference.fromTable()) == islands.leader(reference.toTable());
  }

  /** A table that nothing refers to yet is the likeliest target of a column left over. */
  private List<Reference> offers(List<Candidate> ranked) {
    if (referring.contains(ranked.get(0).column())) {
      return List.of();
    }
    return ranked.stream()
        .filter(candidate -> !sharesField(candidate.column(), candidate.key()))
        .filter(this::isWorthOffering)
        .sorted(
            Comparator.comparing(Candidate::likeness)
                .thenComparing(candidate -> !isConnected(candidate.reference()))
                .thenComparing(candidate -> !referenced.contains(candidate.key().table()))
                .thenComparingDouble(Candidate::keyShare)
                .reversed())
        .limit(ranked.get(0).verdict() == Verdict.LINK ? OFFERS_PER_COLUMN : 1)
        .map(Candidate::reference)
        .toList();
  }

  private boolean isWorthOffering(Candidate candidate) {
    return switch (candidate.verdict()) {
      case NO, IF_UNCONNECTED -> false;
      case POSSIBLE ->
          candidate.column().table() == candidate.key().table()
              || (!isConnected(candidate.reference())
                  && !referenced.contains(candidate.key().table()));
      case UNSURE, TREE, LINK -> true;
    };
  }

  /** Offers the links that {@link #run} was unsure of. */
  void offer(LoadReport report) {
    List<Reference> namedFirst =
        offers.stream().sorted(Comparator.comparing(Reference::reason)).toList();
    for (Reference offer : namedFirst.subList(0, Math.min(MOST_OFFERS, offers.size()))) {
      report.note(
          "Not linked, for lack of evidence: %s may refer to %s."
              .formatted(LinkSyntax.write(offer.from()), LinkSyntax.write(offer.to())),
          LinkSyntax.option("--link", offer.toString()));
    }
    if (offers.size() > MOST_OFFERS) {
      report.note((offers.size() - MOST_OFFERS) + " less likely links are not listed.");
    }
  }
}
