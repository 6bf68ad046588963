package org.airgraph.explorer.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.util.List;
import org.airgraph.explorer.app.App;
import org.airgraph.explorer.app.ServedApp;
import org.airgraph.explorer.app.SessionApp;
import org.airgraph.explorer.rpc.Json;
import org.airgraph.loader.LoadReport;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.BadInputException;

/** The app behind a Doc: its script, its reloads, and how the last one went. */
final class Reloads {
  private final Services services;
  private App app;
  private ObjectNode progress = Json.object();

  Reloads(Services services, App app) {
    this.services = services;
    this.app = app;
  }

  App app() {
    return app;
  }

  ObjectNode progress() {
    return progress;
  }

  /** A client's script never replaces the served data: the connection goes on with a copy. */
  void setScript(String script) {
    SessionApp own =
        app instanceof SessionApp mine ? mine : services.sessionApp(app.name(), app.snapshot());
    own.setScript(script);
    app = own;
  }

  /** Whether it succeeded; {@link #progress} has the report or the cause. */
  boolean reload(boolean partial, boolean pastErrors) {
    progress = Json.object().put("qStarted", true).put("qFinished", true);
    try {
      // Data that everybody shares is never replaced by a load that failed in part.
      LoadReport report =
          app instanceof SessionApp own ? own.reload(partial, pastErrors) : app.reload(partial);
      progress.put("qPersistentProgress", report.toString());
      return true;
    } catch (AirGraphException failure) {
      progress.putArray("qErrorData").addObject().put("qErrorString", explain(failure));
      return false;
    }
  }

  private String explain(AirGraphException failure) {
    return String.valueOf(failure.getMessage())
        .replace(
            "only the files in " + services.downloads().nowhere(),
            "files only if the server has --allow-files")
        .replace(services.downloads().nowhere() + File.separator, "");
  }

  /** What Refresh does. */
  String refreshKind() {
    if (app instanceof ServedApp served) {
      return served.hasScript() ? "partial" : "full";
    }
    return "none";
  }

  /** Brings the served data up to date, and gives the load's warnings. */
  List<String> refresh() {
    if (!(app instanceof ServedApp served)) {
      throw new BadInputException("Only the served data can be refreshed. Call DoReload.");
    }
    return served.reload(served.hasScript()).entries().stream()
        .filter(entry -> entry.level() == LoadReport.Level.WARNING)
        .map(LoadReport.Entry::text)
        .toList();
  }
}
