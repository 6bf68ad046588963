package org.airgraph.loader.script;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a script may touch.
 *
 * @param folder the only folder whose files it may use, links resolved; null for any
 * @param mayWrite whether STORE may write files
 * @param mayConnect whether it may open databases, which can do whatever their driver can
 */
public record ScriptAccess(@Nullable Path folder, boolean mayWrite, boolean mayConnect) {
  /** For a script that the user runs on their own machine. */
  public static final ScriptAccess FULL = new ScriptAccess(null, true, true);

  /** For a script from somebody else. */
  public static ScriptAccess readOnly(Path folder) {
    return new ScriptAccess(folder, false, false);
  }
}
