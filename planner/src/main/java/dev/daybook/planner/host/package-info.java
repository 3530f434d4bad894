/** Plans a project over another program's Calcite tables, and runs it there. Start at {@code HostedRun}. */
@NullMarked
package dev.daybook.planner.host;

import org.jspecify.annotations.NullMarked;
