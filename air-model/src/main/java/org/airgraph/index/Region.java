package org.airgraph.index;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * Mapped bytes with a checksum per block, each checked on first use. Readers call {@link #verify}
 * on what they are about to read from {@link #bytes}. Safe for threads: flags only ever turn true,
 * so one that is read stale costs a second check and nothing more.
 */
final class Region {
  private static final int BLOCK_SHIFT = 13;
  static final int BLOCK_BYTES = 1 << BLOCK_SHIFT;

  private final Path file;
  private final Extent extent;
  private final ByteBuffer bytes;
  private final boolean[] verifiedBlocks;
  private int unverifiedCount;
  private boolean verified;

  Region(Path file, Extent extent, ByteBuffer bytesAndChecksums) {
    this.file = file;
    this.extent = extent;
    this.bytes = bytesAndChecksums.order(ByteOrder.LITTLE_ENDIAN);
    this.verifiedBlocks = new boolean[extent.blocks()];
    this.unverifiedCount = verifiedBlocks.length;
  }

  static int blocksFor(int length) {
    return (length + BLOCK_BYTES - 1) >>> BLOCK_SHIFT;
  }

  Extent extent() {
    return extent;
  }

  /** Little-endian, and shared: read it by absolute positions only. */
  ByteBuffer bytes() {
    return bytes;
  }

  boolean isVerified() {
    return verified;
  }

  void verify(int position, int length) {
    if (!verified) {
      int last = (position + length - 1) >> BLOCK_SHIFT;
      for (int block = position >> BLOCK_SHIFT; block <= last; block++) {
        if (!verifiedBlocks[block]) {
          verifyBlock(block);
        }
      }
    }
  }

  void verifyAll() {
    verify(0, extent.length());
  }

  private void verifyBlock(int block) {
    int start = block << BLOCK_SHIFT;
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.slice(start, Math.min(BLOCK_BYTES, extent.length() - start)));
    if ((int) checksum.getValue() != bytes.getInt(extent.length() + block * Integer.BYTES)) {
      throw new DamagedIndexException(
          file, "the block at byte " + (extent.offset() + start) + " does not match its checksum");
    }
    synchronized (verifiedBlocks) {
      if (!verifiedBlocks[block]) {
        verifiedBlocks[block] = true;
        verified = --unverifiedCount == 0;
      }
    }
  }
}
