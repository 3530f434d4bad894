/** Window functions: sorts each partition, computes a result for each row, and returns the rows to their order. */
@NullMarked
package dev.daybook.engine.window;

import org.jspecify.annotations.NullMarked;
