/** Tells the history of chosen rows, by replaying a project for those rows alone. */
@NullMarked
package dev.daybook.trace;

import org.jspecify.annotations.NullMarked;
