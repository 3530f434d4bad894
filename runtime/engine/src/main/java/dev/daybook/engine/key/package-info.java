/** Gives each distinct key a small number, for grouping and lookups. */
@NullMarked
package dev.daybook.engine.key;

import org.jspecify.annotations.NullMarked;
