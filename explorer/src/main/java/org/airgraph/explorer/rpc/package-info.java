/** The parts of JSON-RPC: requests, their parameters and errors. Internal to the server. */
@NullMarked
package org.airgraph.explorer.rpc;

import org.jspecify.annotations.NullMarked;
