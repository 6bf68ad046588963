package org.airgraph.viz.data;

import java.util.Locale;
import org.airgraph.viz.graph.Node;

/** The data that every format gives for a node, besides its label and look. */
enum Attribute {
  KIND,
  TYPE,
  VALUE,
  STATE;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The text for a node; empty where it has none. */
  String of(Node node) {
    return switch (this) {
      case KIND -> node.kind().name().toLowerCase(Locale.ROOT);
      case TYPE -> node.type();
      case VALUE -> node.value();
      case STATE -> node.state().name().toLowerCase(Locale.ROOT);
    };
  }
}
