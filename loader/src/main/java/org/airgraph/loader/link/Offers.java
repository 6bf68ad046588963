package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.link.Candidate.Verdict;

/** The links in doubt that are worth a line of the report, each with its option. */
final class Offers {
  private static final int MOST_PER_COLUMN = 2;
  private static final int MOST_LISTED = 20;
  private static final double MOST = 0.5;

  /** A column that holds this share of a key's values hardly does so by chance. */
  private static final double COVERING = 0.7;

  private final Accepted accepted;
  private final Choices choices;
  private final Vocabulary vocabulary;
  private final List<Reference> offers = new ArrayList<>();

  Offers(Accepted accepted, Choices choices, Vocabulary vocabulary) {
    this.accepted = accepted;
    this.choices = choices;
    this.vocabulary = vocabulary;
  }

  /** Adds the likeliest of one column's candidates, unless it has its link. */
  void addCandidates(List<Candidate> ranked) {
    if (accepted.refers(ranked.get(0).column())) {
      return;
    }
    ranked.stream()
        .filter(candidate -> !accepted.sharesField(candidate.column(), candidate.key()))
        .filter(this::isWorthOffering)
        .sorted(
            Comparator.comparing(Candidate::likeness)
                .thenComparing(candidate -> candidate.keyShare() >= COVERING)
                .thenComparing(candidate -> !accepted.connects(candidate.reference()))
                .thenComparing(candidate -> !accepted.isReferenced(candidate.key().table()))
                .thenComparingDouble(Candidate::keyShare)
                .reversed())
        .limit(ranked.get(0).verdict() == Verdict.LINK ? MOST_PER_COLUMN : 1)
        .forEach(candidate -> offers.add(candidate.reference()));
  }

  private boolean isWorthOffering(Candidate candidate) {
    Reference reference = candidate.reference();
    return switch (candidate.verdict()) {
      case NO -> false;
      case POSSIBLE ->
          reference.fromTable() == reference.toTable() || !accepted.connects(reference);
      case IF_UNCONNECTED ->
          vocabulary.name(candidate.column()).hasKeyWord() && !accepted.connectsDirectly(reference);
      case UNSURE, TREE, LINK -> true;
    };
  }

  void addComposite(Reference reference) {
    if (!choices.forbids(reference) && !accepted.connectsDirectly(reference)) {
      offers.add(reference);
    }
  }

  /**
   * Adds columns with one key-like name whose own table is missing, as "user_id" in ratings and in
   * tags. Neither is a key, so their link would be many to many.
   */
  void addNamesakes(List<SourceTable> tables, AtomMatcher matcher) {
    Map<String, List<SourceColumn>> byName = new TreeMap<>();
    for (SourceTable table : tables) {
      for (SourceColumn column : table.columns()) {
        Name name = vocabulary.name(column);
        if (name.hasKeyWord()
            && !vocabulary.suggestsRowNumber(column)
            && column.distinct() > 1
            && !column.encoded().isUnique()
            && !accepted.refers(column)) {
          byName.computeIfAbsent(name.spelling(), spelling -> new ArrayList<>()).add(column);
        }
      }
    }
    for (List<SourceColumn> columns : byName.values()) {
      columns.sort(
          Comparator.comparing((SourceColumn column) -> !vocabulary.namesOwnTable(column))
              .thenComparingInt(column -> -column.distinct())
              .thenComparing(SourceColumn.BY_NAME));
      SourceColumn fullest = columns.get(0);
      for (SourceColumn column : columns) {
        Reference reference =
            new Reference(List.of(column), List.of(fullest), Reference.Reason.NAME);
        if (column.table() != fullest.table()
            && !accepted.sharesField(column, fullest)
            && !accepted.connectsDirectly(reference)
            && !choices.forbids(reference)
            && Overlap.of(column, fullest, matcher).share() >= MOST) {
          offers.removeIf(offer -> offer.from().equals(reference.from()) && isByValues(offer));
          offers.add(reference);
        }
      }
    }
  }

  private static boolean isByValues(Reference offer) {
    return offer.reason() == Reference.Reason.VALUES;
  }

  void report(LoadReport report) {
    offers.sort(Comparator.comparing(Reference::reason));
    for (Reference offer : offers.subList(0, Math.min(MOST_LISTED, offers.size()))) {
      report.note(
          "Not linked, for lack of evidence: %s may refer to %s."
              .formatted(LinkSyntax.write(offer.from()), LinkSyntax.write(offer.to())),
          LinkSyntax.option("--link", offer.toString()));
    }
    if (offers.size() > MOST_LISTED) {
      report.note((offers.size() - MOST_LISTED) + " less likely links are not listed.");
    }
  }
}
