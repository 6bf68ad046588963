package org.airgraph;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.airgraph.engine.IndexEngine;
import org.airgraph.gremlin.GremlinGraph;
import org.airgraph.gremlin.GremlinQuery;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.LoadResult;
import org.airgraph.loader.Loader;
import org.airgraph.loader.link.ModelFile;
import org.airgraph.model.AirId;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Schema;
import org.airgraph.model.Value;
import org.airgraph.ops.Item;
import org.airgraph.ops.Selection;
import org.airgraph.orient.SqlResult;
import org.airgraph.store.Database;
import org.airgraph.viz.Export;
import org.airgraph.viz.ExportOptions;
import org.airgraph.viz.Provenance;
import org.airgraph.viz.io.OutputFile;
import org.airgraph.viz.table.Sheet;
import org.airgraph.viz.table.SheetFormat;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/**
 * Linked tables, ready for selections. It shows the data as it was when it was opened, whatever is
 * loaded or merged later. Safe for threads.
 *
 * <pre>{@code
 * try (AirGraph graph = AirGraph.open(Path.of("suppliers.air"))) {
 *   Selection part = graph.select("prtID", 998);
 *   Selection cheapest = part.select("catPrice", part.field("catPrice").min());
 *   cheapest.table("Supplier").records().forEach(System.out::println);
 *   graph.export(part, Path.of("part-998.svg"));
 * }
 * }</pre>
 *
 * <p>What a user can put right, such as a missing file or an unknown field, is a {@link
 * org.airgraph.model.BadInputException}; other failures are {@link
 * org.airgraph.model.AirGraphException}s.
 */
public final class AirGraph implements AutoCloseable {
  private final Hypergraph data;
  private final Origin origin;
  private final LoadReport report;
  private final @Nullable Database database;
  private final @Nullable TemporaryFolder temporary;

  private AirGraph(
      Hypergraph data,
      Origin origin,
      LoadReport report,
      @Nullable Database database,
      @Nullable TemporaryFolder temporary) {
    this.data = data;
    this.origin = origin;
    this.report = report;
    this.database = database;
    this.temporary = temporary;
  }

  /** Opens a database's index. */
  public static AirGraph open(Path database) {
    return open(database, Engine.INDEX);
  }

  public static AirGraph open(Path database, Engine engine) {
    Database stored = Database.at(database);
    Origin origin = Origin.fromMetadata(stored.metadata());
    LoadReport report = new LoadReport();
    stored.editWarning().ifPresent(report::warn);
    return new AirGraph(start(stored, engine), origin, report, stored, null);
  }

  /** Loads files, folders or a load script into memory. */
  public static AirGraph load(Path... sources) {
    return load(LoadOptions.of(sources));
  }

  /** Loads into memory. */
  public static AirGraph load(LoadOptions options) {
    return load(options, Storage.NONE);
  }

  /** Loads and keeps. A load that fails leaves the previous database whole. */
  public static AirGraph load(LoadOptions options, Storage storage) {
    return load(options, storage, Engine.INDEX);
  }

  public static AirGraph load(LoadOptions options, Storage storage, Engine engine) {
    Path folder = storage.folder();
    if (folder != null) {
      return store(options, Database.at(folder), storage, engine, null);
    }
    if (engine == Engine.INDEX) {
      LoadResult loaded = Loader.load(options);
      return new AirGraph(
          new IndexEngine(loaded.dataset()),
          Origin.of(options, loaded),
          loaded.report(),
          null,
          null);
    }
    TemporaryFolder temporary = TemporaryFolder.create();
    try {
      return store(
          options, Database.at(temporary.path().resolve("data.air")), storage, engine, temporary);
    } catch (RuntimeException e) {
      temporary.close();
      throw e;
    }
  }

  /** Loads a database's sources again, as they were loaded last. */
  public static AirGraph reload(Path database) {
    return reload(database, UnaryOperator.identity());
  }

  /** Loads a database's sources again, with changes to the options of the last load. */
  public static AirGraph reload(Path database, UnaryOperator<LoadOptions> change) {
    Database stored = Database.at(database);
    LoadOptions last = Origin.fromMetadata(stored.metadata()).options();
    return load(change.apply(last), new Storage(database, stored.hasGraph(), false));
  }

  private static AirGraph store(
      LoadOptions options,
      Database database,
      Storage storage,
      Engine engine,
      @Nullable TemporaryFolder temporary) {
    List<String> sources = options.sources().stream().map(LoadOptions::location).toList();
    database.checkLoad(sources, storage.replace());
    LoadResult loaded = Loader.load(options);
    Origin origin = Origin.of(options, loaded);
    database.load(
        loaded.dataset(),
        new Database.Load(sources, origin.toMetadata(), storage.graph(), storage.replace()),
        options.progress());
    return new AirGraph(start(database, engine), origin, loaded.report(), database, temporary);
  }

  private static Hypergraph start(Database database, Engine engine) {
    return engine == Engine.GRAPH ? database.openGraph() : new IndexEngine(database.openIndex());
  }

  /** The release of airgraph. */
  public static String version() {
    return Objects.requireNonNullElse(
        AirGraph.class.getPackage().getImplementationVersion(), "development");
  }

  /** The selection of nothing, in which every record is possible. */
  public Selection all() {
    return Selection.of(data);
  }

  /** Short for {@code all().select(field, values)}. */
  public Selection select(String field, Object... values) {
    return all().select(field, values);
  }

  /** The record or atom with an id such as {@code #70:11}. */
  public Item get(String id) {
    return get(AirId.parse(id));
  }

  public Item get(AirId id) {
    return Item.of(data, id);
  }

  /** The tables, fields, links and roles. */
  public Schema schema() {
    return data.schema();
  }

  /** The data and its engine, for work below the level of selections. */
  public Hypergraph hypergraph() {
    return data;
  }

  /** The database, for merges and checks; empty if the data is only in memory. */
  public Optional<Database> database() {
    return Optional.ofNullable(database);
  }

  /** What the load decided and why; for a database that was opened, only its warnings. */
  public LoadReport report() {
    return report;
  }

  /** The start of Gremlin traversals over everything; {@link GremlinGraph} has the mapping. */
  public GraphTraversalSource gremlin() {
    return gremlin(all());
  }

  /** The start of Gremlin traversals over the possible records and their atoms. */
  public GraphTraversalSource gremlin(Selection selection) {
    return GremlinGraph.of(selection).traversal();
  }

  /** The results of a Gremlin query given as text. They can be read once. */
  public Sheet gremlin(Selection selection, String query) {
    GremlinQuery results = GremlinQuery.run(GremlinGraph.of(selection), query);
    return new Sheet("results", results.columns(), () -> results);
  }

  /**
   * The first rows of a {@code SELECT}, {@code MATCH} or {@code TRAVERSE} in OrientDB's SQL, on the
   * database as it is now.
   */
  public Sheet sql(String query, int limit) {
    SqlResult result =
        database()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "SQL needs the graph. Load with a Storage, or with Engine.GRAPH."))
            .graph()
            .query(query, limit);
    return new Sheet(
        "results", result.columns(), () -> result.rows().stream().map(AirGraph::cells).iterator());
  }

  private static List<@Nullable Value> cells(List<@Nullable String> texts) {
    return texts.stream()
        .<@Nullable Value>map(text -> text == null ? null : Value.ofText(text))
        .toList();
  }

  /**
   * Draws the records that a selection leaves, in the format that the file's extension names.
   *
   * @return notes for the user, such as which records a large picture folded into groups
   */
  public List<String> export(Selection selection, Path file) {
    return export(selection, ExportOptions.DEFAULT, file);
  }

  public List<String> export(Selection selection, ExportOptions options, Path file) {
    origin.protect(file);
    return Export.selection(selection, options, provenance(), file);
  }

  /** Draws all that lies within {@code depth} links of a record or an atom. */
  public List<String> exportNeighbourhood(AirId id, int depth, ExportOptions options, Path file) {
    origin.protect(file);
    return Export.neighbourhood(data, id, depth, options, provenance(), file);
  }

  /** Draws the tables, fields, links and roles. */
  public List<String> exportModel(Path file) {
    origin.protect(file);
    return Export.model(data, provenance(), file);
  }

  /**
   * Writes the load's decisions to a file, to edit and pass to {@link LoadOptions#withModelFile}.
   */
  public void saveModel(Path file) {
    origin.protect(file);
    String model = ModelFile.write(data, origin.options());
    OutputFile.write(file, out -> out.write(model.getBytes(StandardCharsets.UTF_8)));
  }

  /** What an exported file says of where its data came from. */
  public Provenance provenance() {
    return new Provenance(version(), origin.published());
  }

  /** Writes a table as CSV, JSON or XLSX, as the file's extension says. */
  public void export(Sheet sheet, Path file) {
    origin.protect(file);
    SheetFormat.save(sheet, file);
  }

  /** Releases OrientDB, if it was the engine. Selections may not be read afterwards. */
  @Override
  public void close() {
    try {
      data.close();
    } finally {
      if (temporary != null) {
        temporary.close();
      }
    }
  }
}
