/** Checked lookups: the looked-up rows are indexed in memory, and each working row finds its one match. */
@NullMarked
package dev.daybook.engine.lookup;

import org.jspecify.annotations.NullMarked;
