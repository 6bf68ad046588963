package org.airgraph.loader.read;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.List;
import org.airgraph.loader.table.EncodedColumn;
import org.airgraph.loader.table.EncodedTable;

/** Reads a QVD file: an XML header, a table of symbols per field, then bit-packed rows. */
final class QvdReader {
  private static final int CHUNK_BYTES = 1 << 20;

  private QvdReader() {}

  static List<EncodedTable> read(Input input) throws IOException {
    QvdHeader header = QvdHeader.read(input);
    try (FileChannel file = FileChannel.open(input.file())) {
      List<QvdColumn> columns =
          header.fields().parallelStream()
              .map(f -> new QvdColumn(input, f, read(file, f.symbolsAt(), f.symbolBytes(), 0)))
              .toList();
      input.options().bytesRead.accept(header.rowsAt());
      int rowBytes = header.rowBytes();
      int chunkRows = Math.max(1, CHUNK_BYTES / Math.max(1, rowBytes));
      for (long row = 0; row < header.rowCount(); row += chunkRows) {
        int count = (int) Math.min(chunkRows, header.rowCount() - row);
        ByteBuffer rows = read(file, header.rowsAt() + row * rowBytes, count * rowBytes, 8);
        columns.parallelStream().forEach(column -> column.addRows(rows, rowBytes, count));
        input.options().bytesRead.accept((long) count * rowBytes);
      }
      List<EncodedColumn> built =
          columns.parallelStream().map(column -> column.build(header.rowCount())).toList();
      EncodedTable table =
          new EncodedTable(input.tableName(), input.source(), header.rowCount(), built);
      return List.of(Header.name(table, input.options(), input.report()));
    }
  }

  private static ByteBuffer read(FileChannel file, long position, int length, int spare) {
    ByteBuffer buffer = ByteBuffer.allocate(length + spare).order(ByteOrder.LITTLE_ENDIAN);
    try {
      while (buffer.position() < length) {
        // The channel copies through a native buffer as large as the request.
        buffer.limit((int) Math.min(length, (long) buffer.position() + CHUNK_BYTES));
        if (file.read(buffer, position + buffer.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return buffer.clear();
  }
}
