/**
 * Writes a table as QVD, delimited text or Parquet. Start at {@link
 * org.airgraph.loader.write.TableOutput}.
 */
@NullMarked
package org.airgraph.loader.write;

import org.jspecify.annotations.NullMarked;
