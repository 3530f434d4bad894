/** Reads stored tables: skips what statistics rule out, and decodes a column only for the rows that a filter has kept. */
@NullMarked
package dev.daybook.engine.scan;

import org.jspecify.annotations.NullMarked;
