/**
 * The words every module shares: ids, values, the {@link org.airgraph.model.Schema}, encoded data
 * ({@link org.airgraph.model.Dataset}) and the engine that answers plans over it ({@link
 * org.airgraph.model.Hypergraph}).
 */
@NullMarked
package org.airgraph.model;

import org.jspecify.annotations.NullMarked;
