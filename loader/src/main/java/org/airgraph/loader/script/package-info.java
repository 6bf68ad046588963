/**
 * Qlik's load script. Start at {@link org.airgraph.loader.script.Script}.
 *
 * <p>{@code Scanner} cuts the text into statements, {@code Interpreter} follows the control
 * statements, and each other one is expanded and parsed only when its turn comes. Tables stay
 * encoded throughout: a {@code Frame} is made of {@code Cells}, which are codes into {@code Atoms}.
 */
@NullMarked
package org.airgraph.loader.script;

import org.jspecify.annotations.NullMarked;
