package org.airgraph.engine;

import java.util.List;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Parallel;

/** From records to the atoms that they hold. */
final class HeldAtoms implements Parallel.Worker {
  /** A thread that has passed this many cells per atom looks whether it has seen them all. */
  private static final int CELLS_BETWEEN_LOOKS = 1;

  private final ColumnIndex column;
  private final CodeSet records;
  private final long[] seen;
  private final int[] cells = new int[Parallel.BATCH];
  private long cellsSinceLook;
  private boolean seenAll;

  private HeldAtoms(ColumnIndex column, CodeSet records) {
    this.column = column;
    this.records = records;
    this.seen = new long[CodeSet.wordsFor(column.atomCount) + 1];
  }

  static CodeSet find(ColumnIndex column, CodeSet records) {
    if (records.size() <= Math.max(Parallel.BATCH, column.atomCount / 256)) {
      return CodeSet.of(column.cellsOf(records));
    }
    if (!records.isSparse() && column.isIdentity()) {
      return records;
    }
    List<HeldAtoms> workers =
        Parallel.run(column.codes.size(), records.size(), () -> new HeldAtoms(column, records));
    return Bits.union(workers.stream().map(worker -> Bits.withoutNullWord(worker.seen)).toList());
  }

  @Override
  public void batch(int from, int to) {
    if (seenAll) {
      return;
    }
    int count = records.read(from, to, cells);
    column.codes.gather(cells, count, cells);
    Bits.setCells(seen, cells, count);
    cellsSinceLook += count;
    if (cellsSinceLook >= (long) CELLS_BETWEEN_LOOKS * column.atomCount) {
      cellsSinceLook = 0;
      seenAll = Bits.countCommon(seen, seen, 1, seen.length) == column.atomCount;
    }
  }
}
