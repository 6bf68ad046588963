/**
 * The index engine: {@link org.airgraph.engine.IndexEngine} answers plans on bitsets, over columns
 * that are mapped from files or held in memory.
 */
@NullMarked
package org.airgraph.engine;

import org.jspecify.annotations.NullMarked;
