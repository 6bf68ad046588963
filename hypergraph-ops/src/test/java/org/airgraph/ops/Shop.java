package org.airgraph.ops;

import java.util.List;
import org.airgraph.engine.IndexEngine;
import org.airgraph.testing.SimpleDataset;

/** A few tables whose answers can be worked out by eye. */
final class Shop {
  private Shop() {}

  static Selection nothingSelected() {
    return Selection.of(
        new IndexEngine(
            SimpleDataset.builder()
                .table(
                    "Customer",
                    "customer,city,phone",
                    "Zoë Müller,São Paulo,(171) 555",
                    "Ann Red,Łódź,(030) 777",
                    "Bob Redford,New York,",
                    "Fred Straße,York,")
                .table(
                    "Sale",
                    "customer,product,price,day",
                    "Zoë Müller,hat,10,2024-01-05",
                    "Ann Red,hat,1.10,2024-02-01",
                    "Ann Red,cap,1.1,2024-02-29",
                    "Bob Redford,scarf,-5,2024-03-01",
                    "Nobody,cap,9007199254740993,",
                    ",belt,9007199254740992,2024-03-02")
                .table("Island", "colour,a=b", "red,1", "blue,2")
                .build()));
  }

  static List<String> texts(Selection selection, String field, State state) {
    return selection
        .field(field)
        .values()
        .filter(value -> value.state() == state)
        .map(FieldValue::text)
        .toList();
  }
}
