/** Runs an operator of Calcite's Enumerable library, on boxed rows, where the engine has none of its own. It computes no expression. */
@NullMarked
package dev.daybook.engine.enumerable;

import org.jspecify.annotations.NullMarked;
