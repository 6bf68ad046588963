package org.airgraph.loader.link;

import java.util.HashSet;
import java.util.Set;

/** Hands out each name once, numbering any that is asked for again. */
final class UniqueNames {
  private final Set<String> taken = new HashSet<>();

  String take(String wanted) {
    String name = wanted;
    for (int number = 2; !taken.add(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }
}
