/** Holds rows in memory and sorts them, stably. */
@NullMarked
package dev.daybook.engine.sort;

import org.jspecify.annotations.NullMarked;
