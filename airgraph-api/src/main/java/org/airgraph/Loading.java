package org.airgraph;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.airgraph.engine.IndexEngine;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.Loader;
import org.airgraph.loader.script.Script;
import org.airgraph.loader.script.ScriptResult;
import org.airgraph.model.BadInputException;
import org.airgraph.store.Database;

/** The ways from sources to an {@link AirGraph}. */
final class Loading {
  private Loading() {}

  static AirGraph load(LoadOptions options, Storage storage, Engine engine) {
    Path folder = storage.folder();
    if (folder != null) {
      Database database = Database.at(folder);
      LoadReport report = store(options, database, storage);
      return new AirGraph(database, engine, report, null);
    }
    if (engine == Engine.INDEX) {
      ScriptResult read = read(options);
      return new AirGraph(
          new IndexEngine(read.load().dataset()), Origin.of(options, read), read.load().report());
    }
    TemporaryFolder temporary = TemporaryFolder.create();
    try {
      Database database = Database.at(temporary.path().resolve("data.air"));
      return new AirGraph(database, engine, store(options, database, storage), temporary);
    } catch (RuntimeException e) {
      temporary.close();
      throw e;
    }
  }

  static AirGraph loadPartially(LoadOptions options, Path folder) {
    if (!Script.isScript(options)) {
      throw new BadInputException(
          "A partial reload runs a load script, and "
              + folder
              + " was loaded without one."
              + " Reload it in full, or merge the changes.");
    }
    Database database = Database.at(folder);
    Origin earlier = Origin.of(database);
    ScriptResult read = Script.of(options).runPartial(database.openIndex(), earlier.variables());
    Map<String, String> metadata = Origin.of(options, read).after(earlier).toMetadata();
    database.update(read.load().dataset(), read.mergeKeys(), metadata, options.progress());
    return new AirGraph(database, Engine.INDEX, read.load().report(), null);
  }

  private static LoadReport store(LoadOptions options, Database database, Storage storage) {
    List<String> sources = options.sources().stream().map(LoadOptions::location).toList();
    database.checkLoad(sources, storage.replace());
    ScriptResult read = read(options);
    Map<String, String> metadata = Origin.of(options, read).toMetadata();
    database.load(
        read.load().dataset(),
        new Database.Load(sources, metadata, storage.graph(), storage.replace()),
        options.progress());
    return read.load().report();
  }

  /** Plain sources read like a script that sets no variables. */
  private static ScriptResult read(LoadOptions options) {
    return Script.isScript(options)
        ? Script.of(options).run()
        : new ScriptResult(Loader.load(options), Map.of(), Map.of());
  }
}
