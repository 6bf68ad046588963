package org.airgraph.loader.table;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands out each name once, numbering any that is asked for again. */
public final class UniqueNames {
  private final Set<String> taken;

  public UniqueNames() {
    this(List.of());
  }

  public UniqueNames(Collection<String> alreadyTaken) {
    taken = new HashSet<>(alreadyTaken);
  }

  /** The name itself if it is free, else {@code name_2}, {@code name_3} and so on. */
  public String take(String wanted) {
    String name = wanted;
    for (int number = 2; !taken.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }
}
