/** What a workspace declares, as immutable records: datasets, projects with their operations, and resolvers. */
@NullMarked
package dev.daybook.planner.definition;

import org.jspecify.annotations.NullMarked;
