package org.airgraph.loader.write;

import blue.strategic.parquet.ParquetWriter;
import blue.strategic.parquet.ValueWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.airgraph.expressions.Dual;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.model.Codes;
import org.airgraph.model.Field;
import org.airgraph.model.Literals;
import org.airgraph.model.Value;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Writes a Parquet file in which columns of numbers and dates have those types. */
final class ParquetOutput {
  private static final double EPOCH = Literals.days(LocalDate.EPOCH.atStartOfDay());
  private static final Pattern LONG = Pattern.compile("-?[1-9]\\d{0,18}");

  /** A column's type, and the value to write for an atom. */
  private record Typed(EncodedColumn column, Type type, IntFunction<Object> value, boolean text) {}

  private ParquetOutput() {}

  static void write(EncodedTable table, Path file) throws IOException {
    List<Typed> columns = table.columns().stream().map(ParquetOutput::typed).toList();
    MessageType schema = new MessageType(table.name(), columns.stream().map(Typed::type).toList());
    try (ParquetWriter<Integer> writer =
        ParquetWriter.writeFile(
            schema, file.toFile(), (row, values) -> writeRow(columns, row, values))) {
      for (int row = 0; row < table.rowCount(); row++) {
        writer.write(row);
      }
    }
  }

  private static void writeRow(List<Typed> columns, int row, ValueWriter values) {
    for (Typed typed : columns) {
      int code = typed.column.codes().get(row);
      if (code != Codes.NULL && (typed.text || typed.column.dictionary().length(code) > 0)) {
        values.write(typed.column.name(), typed.value.apply(code));
      }
    }
  }

  private static Typed typed(EncodedColumn column) {
    AtomDictionary atoms = column.dictionary();
    Field.Kind kind = column.kind();
    boolean whole = all(atoms, code -> atoms.number(code) == Math.rint(atoms.number(code)));
    if (kind == Field.Kind.DATE && whole) {
      return of(
          column,
          PrimitiveTypeName.INT32,
          LogicalTypeAnnotation.dateType(),
          code -> (int) (atoms.number(code) - EPOCH));
    }
    if (kind == Field.Kind.DATE || kind == Field.Kind.TIMESTAMP) {
      // A column with moments finer than a millisecond stays text, which keeps all their digits.
      LogicalTypeAnnotation millis =
          LogicalTypeAnnotation.timestampType(false, LogicalTypeAnnotation.TimeUnit.MILLIS);
      if (all(
          atoms,
          code ->
              Math.abs(Literals.days(Literals.moment(atoms.number(code))) - atoms.number(code))
                  < 1e-11)) {
        return of(
            column,
            PrimitiveTypeName.INT64,
            millis,
            code -> Math.round((atoms.number(code) - EPOCH) * 86_400_000));
      }
    }
    if (kind == Field.Kind.INTEGER && whole && all(atoms, code -> fitsLong(atoms.value(code)))) {
      return of(
          column,
          PrimitiveTypeName.INT64,
          LogicalTypeAnnotation.intType(64, true),
          code -> atoms.value(code).exactNumber().longValue());
    }
    if (kind == Field.Kind.DECIMAL && all(atoms, code -> !Dual.of(atoms.value(code)).isCode())) {
      return new Typed(
          column,
          Types.optional(PrimitiveTypeName.DOUBLE).named(column.name()),
          atoms::number,
          false);
    }
    return of(column, PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType(), atoms::text);
  }

  private static boolean fitsLong(Value value) {
    return (Math.abs(value.number()) < 1e15 && !Dual.of(value).isCode())
        || (Math.abs(value.number()) < 0x1p63 && LONG.matcher(value.text()).matches());
  }

  private static Typed of(
      EncodedColumn column,
      PrimitiveTypeName stored,
      LogicalTypeAnnotation meaning,
      IntFunction<Object> value) {
    return new Typed(
        column,
        Types.optional(stored).as(meaning).named(column.name()),
        value,
        stored == PrimitiveTypeName.BINARY);
  }

  /** Whether every atom but the empty one passes. */
  private static boolean all(AtomDictionary atoms, IntPredicate test) {
    return IntStream.range(0, atoms.size())
        .allMatch(code -> atoms.length(code) == 0 || test.test(code));
  }
}
