package org.airgraph.cli;

import org.airgraph.ops.State;

/** How a text looks on a screen with colour. */
enum Style {
  PLAIN(""),
  BOLD("1"),
  FAINT("2"),
  GREEN("1;32"),
  CYAN("36"),
  YELLOW("33");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  static Style of(State state) {
    return switch (state) {
      case SELECTED -> GREEN;
      case POSSIBLE -> PLAIN;
      case ALTERNATIVE -> CYAN;
      case EXCLUDED -> FAINT;
      case SELECTED_EXCLUDED -> YELLOW;
    };
  }

  String apply(String text) {
    return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
