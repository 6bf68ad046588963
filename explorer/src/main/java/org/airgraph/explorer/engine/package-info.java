/** One connection's handles and their methods, apart from any transport. Internal to the server. */
@NullMarked
package org.airgraph.explorer.engine;

import org.jspecify.annotations.NullMarked;
