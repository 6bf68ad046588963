/**
 * The command line. {@link org.airgraph.cli.Main} picks a {@link org.airgraph.cli.Subcommand},
 * which mixes in the shared options for input, selection and output, calls {@link
 * org.airgraph.AirGraph}, and prints through the {@link org.airgraph.cli.Terminal}.
 */
@NullMarked
package org.airgraph.cli;

import org.jspecify.annotations.NullMarked;
