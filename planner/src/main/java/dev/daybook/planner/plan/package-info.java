/** A run as relational algebra: an ordered list of trees, and the nodes that Calcite lacks. */
@NullMarked
package dev.daybook.planner.plan;

import org.jspecify.annotations.NullMarked;
