/**
 * Readers of file formats. They encode cells as they find them and leave types and nulls to be
 * decided afterwards.
 */
@NullMarked
package org.airgraph.loader.read;

import org.jspecify.annotations.NullMarked;
