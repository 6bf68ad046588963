/** The server behind {@code airgraph serve}. Start at {@link org.airgraph.explorer.Explorer}. */
@NullMarked
package org.airgraph.explorer;

import org.jspecify.annotations.NullMarked;
