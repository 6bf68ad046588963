/**
 * Tables before they are linked: each column has a dictionary of its own. {@link
 * org.airgraph.loader.table.TableBuilder} makes them.
 */
@NullMarked
package org.airgraph.loader.table;

import org.jspecify.annotations.NullMarked;
