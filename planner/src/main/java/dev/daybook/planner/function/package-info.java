/** Typed expressions: how they are built, and the one definition of what each function computes. */
@NullMarked
package dev.daybook.planner.function;

import org.jspecify.annotations.NullMarked;
