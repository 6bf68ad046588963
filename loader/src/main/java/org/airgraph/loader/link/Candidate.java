package org.airgraph.loader.link;

import java.util.List;
import org.airgraph.loader.link.Vocabulary.Likeness;

/** A key that a column may refer to, with the evidence. */
record Candidate(
    SourceColumn column, SourceColumn key, Likeness likeness, Overlap overlap, Verdict verdict) {

  /** What the evidence warrants, weakest first. */
  enum Verdict {
    NO,
    /** Worth offering if nothing else connects the key's table. */
    POSSIBLE,
    /** Worth offering. */
    UNSURE,
    /** A link, unless the tables are connected anyway: then the column is a copy of a lookup. */
    IF_UNCONNECTED,
    TREE,
    LINK
  }

  /** The share of the key's values that the column holds. */
  double keyShare() {
    return overlap.count() / key.distinct();
  }

  Reference reference() {
    Reference.Reason reason =
        likeness == Likeness.NONE ? Reference.Reason.VALUES : Reference.Reason.NAME;
    return new Reference(
        List.of(column), List.of(key), verdict == Verdict.TREE ? Reference.Reason.TREE : reason);
  }
}
