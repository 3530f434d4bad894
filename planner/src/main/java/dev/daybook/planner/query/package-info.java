/** Turns a SQL query into a logical plan. Calcite resolves names, scopes and grouping with every value untyped and every
 * function opaque; the result is then typed bottom-up by the dialect of pipelines, and its subqueries become joins. */
@NullMarked
package dev.daybook.planner.query;

import org.jspecify.annotations.NullMarked;
