/** Groups rows and computes exact aggregates. Each worker keeps groups of its own, which are merged at the end. */
@NullMarked
package dev.daybook.engine.group;

import org.jspecify.annotations.NullMarked;
