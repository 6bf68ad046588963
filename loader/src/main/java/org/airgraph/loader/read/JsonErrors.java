package org.airgraph.loader.read;

import com.fasterxml.jackson.core.JsonProcessingException;

/** Words the faults of malformed JSON for users. */
public final class JsonErrors {
  private JsonErrors() {}

  /** The parser's sentence, without the settings that it goes on to name. */
  public static String cause(JsonProcessingException malformed) {
    return malformed.getOriginalMessage().split(" \\((start marker|for |from `)", 2)[0] + ".";
  }
}
