package org.airgraph.explorer.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.script.Script;
import org.airgraph.loader.script.ScriptAccess;
import org.airgraph.loader.script.ScriptResult;
import org.jspecify.annotations.Nullable;

/** A client's script and what it loaded: in memory, and for one connection only. */
public final class SessionApp implements App {
  private final String name;
  private final Script runner;
  private String script = "";
  private Snapshot snapshot;

  /**
   * An app whose script is empty.
   *
   * @param start its data until the first reload, or null for none
   * @param libraries the folders and databases that scripts can name, as far as access allows
   */
  public SessionApp(
      String name, @Nullable Snapshot start, List<String> libraries, ScriptAccess access) {
    // The file need not exist: it gives errors a name, and relative paths their start.
    Path file = Objects.requireNonNull(access.folder()).resolve("script.qvs");
    this.name = name;
    this.runner = Script.of(LoadOptions.of(file).withLibraries(libraries)).withAccess(access);
    this.snapshot = start != null ? start : Snapshot.of(runner.withText("").run());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Snapshot snapshot() {
    return snapshot;
  }

  @Override
  public String script() {
    return script;
  }

  public void setScript(String text) {
    script = text;
  }

  @Override
  public LoadReport reload(boolean partial) {
    return reload(partial, false);
  }

  /** With {@code pastErrors}, a statement that fails becomes a warning. */
  public LoadReport reload(boolean partial, boolean pastErrors) {
    // On the first line, so that messages keep their line numbers.
    Script run = runner.withText(pastErrors ? "SET ErrorMode = 0; " + script : script);
    ScriptResult result =
        partial ? run.runPartial(snapshot.graph(), snapshot.variables()) : run.run();
    snapshot = Snapshot.of(result);
    return result.load().report();
  }

  @Override
  public List<String> arguments() {
    return List.of();
  }
}
