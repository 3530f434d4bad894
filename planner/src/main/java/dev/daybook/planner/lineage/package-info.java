/** Which source columns and operations lie behind each column of a plan, as a kind of Calcite metadata. */
@NullMarked
package dev.daybook.planner.lineage;

import org.jspecify.annotations.NullMarked;
