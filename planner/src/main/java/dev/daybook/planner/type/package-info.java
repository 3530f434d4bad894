/** Daybook's column types, their values, and their Calcite counterparts. */
@NullMarked
package dev.daybook.planner.type;

import org.jspecify.annotations.NullMarked;
