/**
 * The grammar of expressions and their syntax tree. Start at {@link
 * org.airgraph.expressions.syntax.Syntax}.
 */
@NullMarked
package org.airgraph.expressions.syntax;

import org.jspecify.annotations.NullMarked;
