package org.airgraph.explorer.rpc;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** What a handle stands for. */
public interface Target {
  /** Runs a method, and gives the reply's {@code result}. */
  ObjectNode answer(Call call);
}
