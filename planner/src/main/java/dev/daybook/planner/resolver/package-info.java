/** Works out where a dataset's rows are for a run: which resolver, which rule, and which path. */
@NullMarked
package dev.daybook.planner.resolver;

import org.jspecify.annotations.NullMarked;
