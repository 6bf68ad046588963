package org.airgraph.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An association between columns of two tables, on one field or several.
 *
 * @param from the referring columns
 * @param to the referenced columns, in the same order and of the same fields
 * @param role the role through which the referenced table is reached, or null for the table itself
 */
public record Link(List<Column> from, List<Column> to, @Nullable String role) {
  public Link {
    from = List.copyOf(from);
    to = List.copyOf(to);
  }
}
