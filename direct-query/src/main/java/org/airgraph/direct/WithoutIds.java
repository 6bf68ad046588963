package org.airgraph.direct;

import java.util.List;
import org.airgraph.model.AtomOrder;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Column;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;
import org.airgraph.model.Frequencies;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.InverseLists;
import org.airgraph.model.Step;
import org.airgraph.model.Table;
import org.airgraph.ops.Remote;

/** Refuses all that a hypergraph answers with codes. */
abstract class WithoutIds implements Hypergraph {
  @Override
  public final CodeSet run(Step step) {
    throw refusal();
  }

  @Override
  public final List<Frequencies> count(CodeSet records, List<Column> columns) {
    throw refusal();
  }

  @Override
  public final InverseLists inverse(Column column) {
    throw refusal();
  }

  @Override
  public final AtomOrder order(Field field) {
    throw refusal();
  }

  @Override
  public final Dictionary dictionary(Field field) {
    throw refusal();
  }

  @Override
  public final Codes codes(Column column) {
    throw refusal();
  }

  @Override
  public final CodeSet records(Table table) {
    throw refusal();
  }

  private static BadInputException refusal() {
    return Remote.refusal("Work with ids, which only loaded data has,");
  }
}
