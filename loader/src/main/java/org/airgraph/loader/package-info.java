/** Turns sources into a dataset. {@link org.airgraph.loader.Loader} is the entry point. */
@NullMarked
package org.airgraph.loader;

import org.jspecify.annotations.NullMarked;
