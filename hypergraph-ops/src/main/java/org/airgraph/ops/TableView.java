package org.airgraph.ops;

import java.util.List;
import java.util.stream.Stream;
import org.airgraph.model.Column;
import org.airgraph.model.Role;

/** The records of a table or role that one selection leaves possible. */
public final class TableView {
  private final Selection selection;
  private final Role role;

  TableView(Selection selection, Role role) {
    this.selection = selection;
    this.role = role;
  }

  public Role role() {
    return role;
  }

  public List<String> columns() {
    return role.table().columns().stream().map(Column::name).toList();
  }

  /** The number of possible records. */
  public int count() {
    return selection.records(role).size();
  }

  /** The number of records, possible or not. */
  public int total() {
    return selection.graph().records(role.table()).size();
  }

  /** The possible records in load order; a cell is read only when it is asked for. */
  public Stream<AirRecord> records() {
    return selection.records(role).stream()
        .mapToObj(instance -> new AirRecord(selection.graph(), role.table(), instance));
  }
}
