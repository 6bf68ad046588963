package org.airgraph.testing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.airgraph.model.Dataset;
import org.airgraph.model.RoleField;

/** Random selections, as the codes picked in each field. */
public final class RandomPicks {
  private RandomPicks() {}

  /** Picks in up to three fields: anything from none to all of their atoms. */
  public static Map<RoleField, Set<Integer>> of(Dataset data, Random random) {
    List<RoleField> fields = data.schema().roleFields();
    Map<RoleField, Set<Integer>> picks = new LinkedHashMap<>();
    for (int count = random.nextInt(4); count > 0; count--) {
      RoleField field = fields.get(random.nextInt(fields.size()));
      double share = 0.3 + random.nextDouble();
      picks.put(
          field,
          data.atoms(field.field()).stream()
              .filter(atom -> random.nextDouble() < share)
              .boxed()
              .collect(Collectors.toSet()));
    }
    return picks;
  }
}
