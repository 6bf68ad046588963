/** Generic objects with their lists and hypercubes. Internal to the server. */
@NullMarked
package org.airgraph.explorer.objects;

import org.jspecify.annotations.NullMarked;
