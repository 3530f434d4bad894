/** Evaluates expressions a batch at a time. The planner's boxed functions define every result and raise every error; the code here only gets the same values sooner. */
@NullMarked
package dev.daybook.engine.expression;

import org.jspecify.annotations.NullMarked;
