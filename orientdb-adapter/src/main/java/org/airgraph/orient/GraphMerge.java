package org.airgraph.orient;

import com.orientechnologies.orient.core.db.ODatabaseDocumentInternal;
import com.orientechnologies.orient.core.db.record.ridbag.ORidBag;
import com.orientechnologies.orient.core.id.ORecordId;
import com.orientechnologies.orient.core.record.impl.ODocument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.airgraph.model.AirId;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Codes;
import org.airgraph.model.Dataset;
import org.airgraph.model.Field;
import org.airgraph.model.Table;
import org.airgraph.model.Value;

/**
 * Applies one merge in one transaction, to a graph that a server has open. It touches the changed
 * records and the atoms at the ends of their changed cells.
 */
final class GraphMerge {
  private final MessageLimit limit;
  private final ODatabaseDocumentInternal session;
  private final GraphHeader before;
  private final Dataset after;
  private final Map<Integer, List<ODocument>> added = new TreeMap<>();
  private final Map<AirId, ODocument> loaded = new HashMap<>();
  private final List<ODocument> deleted = new ArrayList<>();

  private GraphMerge(
      ODatabaseDocumentInternal session, MessageLimit limit, GraphHeader before, Dataset after) {
    this.limit = limit;
    this.session = session;
    this.before = before;
    this.after = after;
  }

  /** Returns the graph's new header. */
  static GraphHeader apply(
      Connection connection, Dataset after, Map<Table, CodeSet> changed, GraphStamp stamp) {
    GraphHeader header = connection.header();
    if (!header.stamp().equals(stamp)) {
      GraphHeader next = header.next(after, stamp);
      requireFreeIds(connection, header, next);
      MessageLimit limit = connection.messageLimit();
      try (ODatabaseDocumentInternal session = connection.session()) {
        new GraphMerge(session, limit, header, after).commit(changed, next);
      }
      header = next;
    }
    connection.flush(header);
    return header;
  }

  private static void requireFreeIds(Connection connection, GraphHeader before, GraphHeader next) {
    for (VertexType type : before.layout().types()) {
      int size = before.extent(type.type()).size();
      if (next.extent(type.type()).size() > size && connection.end(type) > size) {
        throw type.taken(size);
      }
    }
  }

  private void commit(Map<Table, CodeSet> changed, GraphHeader next) {
    session.begin();
    // Loaded first, so that the commit fails if another client of a server merges meanwhile.
    ODocument headerRecord = GraphHeader.load(session);
    if (!GraphHeader.parse(headerRecord).sameSnapshot(before)) {
      throw GraphHeader.overtaken();
    }
    before.layout().types().forEach(type -> extend(type, next.extent(type.type()).size()));
    changed.forEach((table, records) -> records.forEach(record -> change(table, record)));
    loaded.values().forEach(session::save);
    deleted.forEach(session::delete);
    added.values().forEach(vertices -> Documents.saveInOrder(session, vertices));
    next.update(session, headerRecord);
    session.commit();
    added.forEach(
        (type, vertices) -> Documents.checkIds(type(type), vertices, before.extent(type).size()));
  }

  private VertexType type(int type) {
    return before.layout().type(type);
  }

  /** Makes the new vertices of a type, as yet without edges. */
  private void extend(VertexType type, int newSize) {
    int size = before.extent(type.type()).size();
    if (newSize == size) {
      return;
    }

    Field field = type.field();
    List<ODocument> vertices = new ArrayList<>();
    for (int instance = size; instance < newSize; instance++) {
      Value value = field == null ? null : after.dictionary(field).value(instance);
      vertices.add(Documents.create(session, type, value));
    }
    added.put(type.type(), vertices);
  }

  private ODocument vertex(int type, int instance) {
    int size = before.extent(type).size();
    if (instance >= size) {
      return added.getOrDefault(type, List.of()).get(instance - size);
    }
    ODocument vertex =
        loaded.computeIfAbsent(
            new AirId(type, instance), id -> session.load(new ORecordId(type, instance)));
    if (vertex == null) {
      throw type(type).edited(instance, "is missing");
    }
    return vertex;
  }

  private void change(Table table, int instance) {
    boolean exists = after.records(table).contains(instance);
    if (!exists && instance >= before.extent(table.type()).size()) {
      throw new IllegalArgumentException("A merge cannot delete a record that it inserts");
    }
    ODocument record = vertex(table.type(), instance);
    for (VertexType.Bag bag : type(table.type()).bags()) {
      setCell(record, instance, bag, after.codes(bag.column()).get(instance));
    }
    if (!exists) {
      loaded.remove(new AirId(table.type(), instance));
      deleted.add(record);
    }
  }

  private void setCell(ODocument record, int instance, VertexType.Bag out, int atom) {
    ORidBag links = Documents.find(record, out);
    int old =
        links == null || links.isEmpty()
            ? Codes.NULL
            : (int) links.iterator().next().getIdentity().getClusterPosition();
    if (old == atom) {
      return;
    }
    VertexType atoms = type(out.target());
    VertexType.Bag in = atoms.bags().get(atoms.slotOf(out.column()));
    if (old != Codes.NULL) {
      record.removeField(out.property());
      ORidBag holders = Documents.find(vertex(atoms.type(), old), in);
      if (holders != null) {
        holders.remove(new ORecordId(in.target(), instance));
      }
    }
    if (atom != Codes.NULL) {
      Documents.link(record, out, atom);
      ODocument vertex = vertex(atoms.type(), atom);
      Documents.link(vertex, in, instance);
      limit.check(
          atoms, vertex.getProperty(VertexType.TEXT), Documents.embeddedLinks(vertex, atoms));
    }
  }
}
