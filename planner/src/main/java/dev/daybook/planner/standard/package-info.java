/** Restates a plan as a list of queries that hold only Calcite's own relational operators, for other engines to run. */
@NullMarked
package dev.daybook.planner.standard;

import org.jspecify.annotations.NullMarked;
