/**
 * Works out how stored data must change, in codes: {@link org.airgraph.loader.merge.MergePlan} from
 * a table of changes with a key, {@link org.airgraph.loader.merge.Alignment} from a whole new
 * dataset. Nothing is written here.
 */
@NullMarked
package org.airgraph.loader.merge;

import org.jspecify.annotations.NullMarked;
