/** The data that connections open, and how it is reloaded. Internal to the server. */
@NullMarked
package org.airgraph.explorer.app;

import org.jspecify.annotations.NullMarked;
