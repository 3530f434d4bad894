/** Writes a plan as SQL for another engine, which then gives the same rows and the same errors. What that engine cannot compute exactly is refused by name. */
@NullMarked
package dev.daybook.planner.export;

import org.jspecify.annotations.NullMarked;
