package org.airgraph.loader.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.airgraph.expressions.Compiler;
import org.airgraph.expressions.Dual;
import org.airgraph.expressions.Evaluator;
import org.airgraph.expressions.Functions;
import org.airgraph.expressions.Signature;
import org.airgraph.expressions.syntax.Expression;
import org.airgraph.expressions.syntax.ExpressionException;
import org.airgraph.expressions.syntax.Syntax;
import org.airgraph.loader.read.Format;
import org.airgraph.model.Names;
import org.jspecify.annotations.Nullable;

/** The functions that see other rows, other tables or the run itself. */
final class RowFunctions {
  private final Run run;
  private final @Nullable LoadContext load;
  private final Compiler<Cursor> compiler;
  private int evaluateDepth;

  RowFunctions(Run run, @Nullable LoadContext load, Compiler<Cursor> compiler) {
    this.run = run;
    this.load = load;
    this.compiler = compiler;
  }

  /** Whether the node may look at the rows that its own load has made. */
  static boolean readsOutput(Expression node) {
    return node instanceof Expression.Call call
        && (call.is("Peek") || call.is("Exists") || call.is("Lookup") || call.is("Evaluate"));
  }

  /** The evaluator of a call, or null if the function is not one of these. */
  @Nullable Evaluator<Cursor> bind(Expression.Call call) {
    Signature function = Functions.check(call);
    if (function.kind() != Signature.Kind.SCRIPT && !call.is("RowNo")) {
      return null;
    }
    Tables tables = run.tables;
    return switch (function.name()) {
      case "RecNo" -> inLoad(call, context -> at -> Dual.of(at.row + 1));
      case "IterNo" -> inLoad(call, context -> at -> Dual.of(at.iteration));
      case "RowNo" -> inLoad(call, RowFunctions::rowNumber);
      case "Previous" -> inLoad(call, context -> previous(argument(call, 0), context));
      case "FileName" -> inLoad(call, context -> constant(Dual.text(context.file)));
      case "FileBaseName" ->
          inLoad(
              call,
              context ->
                  constant(compiler.formats().interpret(Format.stem(Path.of(context.file)))));
      case "Peek" -> peek(call);
      case "Exists" -> exists(call);
      case "Lookup" -> lookup(call);
      case "ApplyMap" -> applyMap(call);
      case "MapSubString" -> mapSubString(call);
      case "AutoNumber" -> autoNumber(argument(call, 0), optional(call, 1, Dual.NULL));
      case "AutoNumberHash128", "AutoNumberHash256" -> {
        List<Evaluator<Cursor>> parts = call.arguments().stream().map(compiler::compile).toList();
        yield at ->
            run.autoNumber(function.name(), parts.stream().map(part -> part.evaluate(at)).toList());
      }
      case "FieldValue" -> nth(named(call, 0, tables::values), argument(call, 1), 1);
      case "FieldValueCount" ->
          named(
                  call,
                  0,
                  field ->
                      tables.columns(field).isEmpty()
                          ? Dual.NULL
                          : Dual.of(tables.values(field).size()))
              ::apply;
      case "NoOfRows" -> size(call, Frame::rowCount);
      case "NoOfFields" -> size(call, frame -> frame.names().size());
      case "NoOfTables" -> constant(Dual.of(tables.all().size()));
      case "FieldName" ->
          nth(
              named(
                  call,
                  1,
                  name -> tables.get(name).frame.names().stream().map(Dual::text).toList()),
              argument(call, 0),
              1);
      case "TableName" ->
          nth(
              at -> tables.all().stream().map(table -> Dual.text(table.name)).toList(),
              argument(call, 0),
              0);
      case "FileSize" -> named(call, 0, run.files::size)::apply;
      case "IsPartialReload" -> constant(Dual.of(run.partial));
      default -> evaluate(argument(call, 0));
    };
  }

  private static Evaluator<Cursor> constant(Dual value) {
    return new Evaluator.Constant<>(value);
  }

  private Evaluator<Cursor> argument(Expression.Call call, int index) {
    return compiler.compile(call.arguments().get(index));
  }

  private Evaluator<Cursor> optional(Expression.Call call, int index, Dual otherwise) {
    return index < call.arguments().size() ? argument(call, index) : constant(otherwise);
  }

  private Evaluator<Cursor> inLoad(
      Expression.Call call, Function<LoadContext, Evaluator<Cursor>> bind) {
    if (load == null) {
      throw call.span().error(call.name() + " works only inside a LOAD.");
    }
    return bind.apply(load);
  }

  /** Looks up what an argument names, once for each distinct name. */
  private <T> Function<Cursor, T> named(Expression.Call call, int index, Function<String, T> find) {
    return cached(optional(call, index, Dual.NULL), find);
  }

  private static <T> Function<Cursor, T> cached(Evaluator<Cursor> name, Function<String, T> find) {
    Map<String, T> known = new HashMap<>();
    return at -> known.computeIfAbsent(name.evaluate(at).text(), find);
  }

  /** An argument that names a field, which inside a LOAD it may do without quotes. */
  private Evaluator<Cursor> fieldName(Expression.Call call, boolean alwaysBare) {
    boolean bare = alwaysBare || load != null;
    return bare && call.arguments().get(0) instanceof Expression.Name name
        ? constant(Dual.text(name.name()))
        : argument(call, 0);
  }

  private static Evaluator<Cursor> nth(
      Function<Cursor, List<Dual>> list, Evaluator<Cursor> position, int first) {
    return at -> {
      List<Dual> values = list.apply(at);
      double index = position.number(at) - first;
      return index >= 0 && index < values.size() ? values.get((int) index) : Dual.NULL;
    };
  }

  private Evaluator<Cursor> size(Expression.Call call, ToIntFunction<Frame> measure) {
    return named(
            call,
            0,
            name ->
                run.tables.find(name) == null
                    ? Dual.NULL
                    : Dual.of(measure.applyAsInt(run.tables.get(name).frame)))
        ::apply;
  }

  private static Evaluator<Cursor> rowNumber(LoadContext context) {
    int before = context.earlier.stream().mapToInt(Frame::rowCount).sum();
    return at -> Dual.of(context.stored ? before + context.outputRows + 1 : 0);
  }

  private static Evaluator<Cursor> previous(Evaluator<Cursor> inner, LoadContext context) {
    Cursor before = new Cursor();
    return at -> {
      if (at.position == 0) {
        return Dual.NULL;
      }
      before.position = at.position - 1;
      before.row = context.passed.getInt(before.position);
      return inner.evaluate(before);
    };
  }

  /**
   * The stretches of a table's column, of which the last may still be growing. An empty table name
   * means the table being built, or outside a LOAD the latest. A missing table has none.
   */
  private List<Cells> stretches(String table, String field) {
    if (load != null
        && (table.isEmpty()
            || (table.equals(load.tableName)
                && load.output.containsKey(field)
                && (!load.earlier.isEmpty() || run.tables.find(table) == null)))) {
      Cells growing = load.output.get(field);
      if (growing == null) {
        throw Names.unknown("field of the table being built", field, load.output.keySet());
      }
      List<Cells> stretches = new ArrayList<>();
      for (Frame frame : load.earlier) {
        Cells cells = frame.find(field);
        stretches.add(cells != null ? cells : growing.select(frame.rowCount(), row -> -1));
      }
      stretches.add(growing);
      return stretches;
    }
    Tables.Entry entry = table.isEmpty() ? run.tables.get(null) : run.tables.find(table);
    return entry == null ? List.of() : List.of(entry.frame.column(field));
  }

  private Function<Cursor, List<Cells>> column(
      Expression.Call call, Evaluator<Cursor> field, int tableIndex) {
    Function<Cursor, Function<Cursor, List<Cells>>> inTable =
        named(call, tableIndex, table -> cached(field, name -> stretches(table, name)));
    return at -> inTable.apply(at).apply(at);
  }

  private static Dual cell(List<Cells> stretches, long row) {
    long left = row;
    for (Cells cells : stretches) {
      if (left >= 0 && left < cells.size()) {
        return cells.value((int) left);
      }
      left -= cells.size();
    }
    return Dual.NULL;
  }

  private static long firstRow(List<Cells> stretches, Dual value) {
    long before = 0;
    for (Cells cells : stretches) {
      int row = cells.firstRow(value);
      if (row >= 0) {
        return before + row;
      }
      before += cells.size();
    }
    return -1;
  }

  private Evaluator<Cursor> peek(Expression.Call call) {
    Function<Cursor, List<Cells>> column = column(call, fieldName(call, false), 2);
    Evaluator<Cursor> position = optional(call, 1, Dual.of(-1));
    return at -> {
      List<Cells> stretches = column.apply(at);
      double row = position.number(at);
      if (row < 0) {
        for (Cells cells : stretches) {
          row += cells.size();
        }
      }
      return row >= 0 ? cell(stretches, (long) row) : Dual.NULL;
    };
  }

  private Evaluator<Cursor> lookup(Expression.Call call) {
    Function<Cursor, List<Cells>> wanted = column(call, argument(call, 0), 3);
    Function<Cursor, List<Cells>> keys = column(call, argument(call, 1), 3);
    Evaluator<Cursor> value = argument(call, 2);
    return at -> cell(wanted.apply(at), firstRow(keys.apply(at), value.evaluate(at)));
  }

  private Evaluator<Cursor> exists(Expression.Call call) {
    if (!(fieldName(call, true) instanceof Evaluator.Constant<Cursor> name)) {
      throw call.span().error("The first argument of Exists must be a field's name.");
    }
    String field = name.value().text();
    List<Cells> columns = new ArrayList<>(run.tables.columns(field));
    List<Cells> uncertain = new ArrayList<>();
    Load.Fate fate = load == null ? Load.Fate.NOT_STORED : load.fates.apply(field);
    if (load != null && fate != Load.Fate.NOT_STORED) {
      load.earlier.forEach(frame -> Optional.ofNullable(frame.find(field)).ifPresent(columns::add));
      Optional.ofNullable(load.output.get(field))
          .ifPresent((fate == Load.Fate.STORED ? columns : uncertain)::add);
    }
    Evaluator<Cursor> value =
        call.arguments().size() > 1
            ? argument(call, 1)
            : inLoad(
                call,
                context ->
                    compiler.compile(new Expression.Name(call.arguments().get(0).span(), field)));
    return at -> {
      Dual wanted = value.evaluate(at);
      boolean found = firstRow(columns, wanted) >= 0;
      if (!found && firstRow(uncertain, wanted) >= 0) {
        throw call.span()
            .error(
                "Exists cannot tell whether '%s' has been stored, as a LOAD above filters or changes %s. Move it to the top LOAD."
                    .formatted(wanted, field));
      }
      return Dual.of(found);
    };
  }

  private Evaluator<Cursor> applyMap(Expression.Call call) {
    Function<Cursor, Mapping> mapping = named(call, 0, run.tables::mapping);
    Evaluator<Cursor> key = argument(call, 1);
    Evaluator<Cursor> otherwise = call.arguments().size() > 2 ? argument(call, 2) : null;
    return at -> {
      Dual value = key.evaluate(at);
      return mapping
          .apply(at)
          .apply(value, () -> otherwise == null ? value : otherwise.evaluate(at));
    };
  }

  private Evaluator<Cursor> mapSubString(Expression.Call call) {
    Function<Cursor, UnaryOperator<String>> replacer =
        named(call, 0, name -> run.tables.mapping(name).replacer());
    Evaluator<Cursor> text = argument(call, 1);
    return at -> {
      Dual value = text.evaluate(at);
      return value.isNull()
          ? value
          : compiler.formats().interpret(replacer.apply(at).apply(value.text()));
    };
  }

  private Evaluator<Cursor> autoNumber(Evaluator<Cursor> key, Evaluator<Cursor> counter) {
    return at -> {
      Dual value = key.evaluate(at);
      return value.isNull() ? value : run.autoNumber(counter.evaluate(at).text(), value);
    };
  }

  private Evaluator<Cursor> evaluate(Evaluator<Cursor> text) {
    return at -> {
      if (evaluateDepth == 3) {
        throw new Refusal("Evaluate is nested more than 3 deep.");
      }
      evaluateDepth++;
      try {
        return compiler.compile(Syntax.parse(text.evaluate(at).text())).evaluate(at);
      } catch (ExpressionException notAnExpression) {
        return Dual.NULL;
      } finally {
        evaluateDepth--;
      }
    };
  }
}
