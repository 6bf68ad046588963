package org.airgraph.index;

/** A piece with the segment that holds it. */
record MappedPiece(Piece piece, Segment segment) {
  int count() {
    return piece.count();
  }

  boolean has(String name) {
    return piece.has(name);
  }

  Region region(String name) {
    return segment.region(piece.extent(name));
  }

  PackedCodes packed(String name) {
    return new PackedCodes(region(name));
  }
}
