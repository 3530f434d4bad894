/** Faults: what went wrong, where in the user's files, and how to mend it. */
@NullMarked
package dev.daybook.planner.error;

import org.jspecify.annotations.NullMarked;
