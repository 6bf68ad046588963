/**
 * Values, operators and functions of the expression language, shared by load scripts and cubes. A
 * host parses with {@link org.airgraph.expressions.syntax.Syntax}, and gives the tree and its
 * {@link org.airgraph.expressions.Binder} to a {@link org.airgraph.expressions.Compiler}.
 */
@NullMarked
package org.airgraph.expressions;

import org.jspecify.annotations.NullMarked;
