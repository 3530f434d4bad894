/** Writes the standard form of a plan as Substrait. */
@NullMarked
package dev.daybook.adapters.substrait;

import org.jspecify.annotations.NullMarked;
