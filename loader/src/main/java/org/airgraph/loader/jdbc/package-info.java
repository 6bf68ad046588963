/**
 * Reads databases through JDBC, SQLite files among them. {@link
 * org.airgraph.loader.jdbc.JdbcReader} takes all tables with their declared keys; {@link
 * org.airgraph.loader.jdbc.JdbcSource} runs one query. Neither ever shows a password.
 */
@NullMarked
package org.airgraph.loader.jdbc;

import org.jspecify.annotations.NullMarked;
