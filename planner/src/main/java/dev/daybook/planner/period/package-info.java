/** Accounting periods: their identifiers, their dates, and how they nest. */
@NullMarked
package dev.daybook.planner.period;

import org.jspecify.annotations.NullMarked;
