package org.airgraph.viz;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reduces a subgraph until a picture can hold it, taking detail from the bulkiest part first. */
final class Folding {
  /** A picture that must fold aims at this share of the limit, where it is easy to read. */
  private static final double COMFORT = 0.4;

  /** Each link beyond a tree closes a loop, and it is loops that tangle a picture. */
  private static final double LOOPS_PER_NODE = 1 / 3.0;

  private final Extent extent;
  private final ColumnTraits traits;
  private final ExportOptions options;
  private final List<Part> parts;

  private Folding(Extent extent, ColumnTraits traits, ExportOptions options, List<Part> parts) {
    this.extent = extent;
    this.traits = traits;
    this.options = options;
    this.parts = new ArrayList<>(parts);
  }

  static Subgraph fit(Extent extent, ColumnTraits traits, ExportOptions options, List<Part> parts) {
    return new Folding(extent, traits, options, parts).fit();
  }

  private Subgraph fit() {
    int limit = options.maxNodes();
    if (parts.stream().allMatch(part -> part.records().size() <= limit)) {
      Subgraph whole = subgraph();
      if (fits(whole, limit)) {
        return whole;
      }
    }
    // Records that each join two tables are what makes links cross.
    parts.replaceAll(
        part -> {
          boolean joins = part.columns().stream().filter(traits::refers).count() > 1;
          int most = joins ? Math.min(limit, Group.MOST_NAMED) : limit;
          return part.records().size() > most ? grouping(part).grouped() : part;
        });
    Subgraph subgraph = subgraph();
    while (!fits(subgraph, limit * COMFORT)) {
      boolean crowded = !fits(subgraph, limit);
      Optional<Part> bulkiest =
          parts.stream()
              .filter(part -> canReduce(part, crowded))
              .max(
                  Comparator.<Part, Boolean>comparing(part -> !part.isFolded())
                      .thenComparingInt(this::bulk));
      if (bulkiest.isEmpty()) {
        break;
      }
      parts.set(parts.indexOf(bulkiest.get()), reduced(bulkiest.get()));
      subgraph = subgraph();
    }
    return subgraph;
  }

  private Subgraph subgraph() {
    return new Subgraph(extent, traits, options, parts);
  }

  private static boolean fits(Subgraph subgraph, double limit) {
    return subgraph.size() <= limit
        && subgraph.linkCount() - subgraph.size() <= limit * LOOPS_PER_NODE;
  }

  /** Comfort is not worth the last of a part's detail; the limit is. */
  private boolean canReduce(Part part, boolean crowded) {
    return switch (part.detail()) {
      case FULL -> part.records().size() > (crowded ? 0 : 1);
      case TRIMMED -> part.records().size() > (crowded ? 1 : Group.MOST_NAMED);
      case GROUPED -> crowded;
      case COUNTED -> false;
    };
  }

  private int bulk(Part part) {
    return part.isFolded()
        ? part.groups().stream().mapToInt(group -> 1 + group.named().size()).sum()
        : part.records().size() * (1 + part.shown(traits).size());
  }

  private Part reduced(Part part) {
    if (part.detail() == Part.Detail.FULL) {
      Part trimmed = part.with(Part.Detail.TRIMMED, List.of());
      boolean named = part.columns().stream().anyMatch(traits::isName);
      return named || part.records().size() <= Group.MOST_NAMED
          ? trimmed
          : grouping(part).grouped();
    }
    return part.isFolded() ? grouping(part).counted() : grouping(part).grouped();
  }

  private Grouping grouping(Part part) {
    return new Grouping(extent.graph(), traits, part);
  }
}
