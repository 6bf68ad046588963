/**
 * The index on disk: immutable, memory-mapped segments under a {@link org.airgraph.index.Manifest}.
 * {@link org.airgraph.index.IndexWriter} writes a dataset or changes to one, and {@link
 * org.airgraph.index.StoredIndex} reads it back. {@code docs/format.md} gives the layout.
 */
@NullMarked
package org.airgraph.index;

import org.jspecify.annotations.NullMarked;
