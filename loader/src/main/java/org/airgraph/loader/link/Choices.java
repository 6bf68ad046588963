package org.airgraph.loader.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.airgraph.loader.LoadOptions;

/**
 * What the user has decided about linking.
 *
 * @param forbidden columns, alone or as a composite key, that must not be linked
 * @param names the names for the fields of some columns
 */
record Choices(
    LoadOptions.Associate mode,
    List<Reference> given,
    Set<Set<SourceColumn>> forbidden,
    Map<SourceColumn, String> names) {

  static Choices of(LoadOptions options, List<SourceTable> tables) {
    LinkSyntax syntax = new LinkSyntax(tables);
    Set<Set<SourceColumn>> forbidden = new HashSet<>();
    options.unlinks().forEach(text -> forbidden.add(Set.copyOf(syntax.columns(text))));
    List<Reference> given = new ArrayList<>();
    options.links().forEach(text -> add(syntax.reference(text, null), given));
    return new Choices(options.associate(), given, forbidden, new HashMap<>());
  }

  /**
   * Whether {@code --unlink} names either side of the reference, or one of its referring columns.
   */
  boolean forbids(Reference reference) {
    return forbidden.contains(Set.copyOf(reference.from()))
        || forbidden.contains(Set.copyOf(reference.to()))
        || reference.from().stream().anyMatch(column -> forbidden.contains(Set.of(column)));
  }

  private static void add(Reference reference, List<Reference> given) {
    if (given.stream().noneMatch(reference::joinsSameColumns)) {
      given.add(reference);
    }
  }
}
