/** Daybook's planner and tables inside other programs. */
@NullMarked
package dev.daybook.tests.embedding;

import org.jspecify.annotations.NullMarked;
