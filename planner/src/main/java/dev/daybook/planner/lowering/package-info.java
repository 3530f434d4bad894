/** Checks a project against its datasets, and turns its operations into a plan. */
@NullMarked
package dev.daybook.planner.lowering;

import org.jspecify.annotations.NullMarked;
