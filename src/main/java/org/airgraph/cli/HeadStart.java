package org.airgraph.cli;

import java.util.List;
import java.util.Set;
import org.airgraph.model.Column;
import org.airgraph.model.Criterion;
import org.airgraph.model.Field;
import org.airgraph.model.Step;
import org.airgraph.model.Value;

/**
 * Hashes and compares a small plan on the second core while the first parses the arguments. The JVM
 * builds those methods of a record on first use, which is a tenth of a short command.
 */
final class HeadStart implements Runnable {
  private HeadStart() {}

  static void begin() {
    Thread thread = new Thread(new HeadStart());
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    Set<Step> unused = Set.copyOf(List.of(plan(), plan()));
  }

  private static Step plan() {
    Field field = new Field(0, "", Field.Kind.TEXT);
    Column column = new Column(0, 0, "", field);
    Step atoms = new Step.Matching(field, new Criterion.OneOf(Set.of(Value.ofText(""))));
    Step records = new Step.And(0, List.of(new Step.Holding(column, atoms), new Step.All(0)));
    Step joined = new Step.Joining(List.of(column), records, List.of(column));
    return new Step.Or(0, List.of(new Step.HeldBy(column, joined)));
  }
}
