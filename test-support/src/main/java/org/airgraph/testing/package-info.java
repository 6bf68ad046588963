/** Fixtures and oracles that the tests of several modules share. */
@NullMarked
package org.airgraph.testing;

import org.jspecify.annotations.NullMarked;
