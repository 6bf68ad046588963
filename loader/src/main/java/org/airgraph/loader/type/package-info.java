/** Decides what the texts of plain files stand for, once per distinct value. */
@NullMarked
package org.airgraph.loader.type;

import org.jspecify.annotations.NullMarked;
