/** Writers for the files that other graph tools read. Each streams every node and link. */
@NullMarked
package org.airgraph.viz.data;

import org.jspecify.annotations.NullMarked;
