/** Optimizer rules, and the order in which they run. A rule never lets an expression be evaluated on a row that its guard excluded, never spares a lookup a row that it has to check, and never reorders rows. */
@NullMarked
package dev.daybook.rules;

import org.jspecify.annotations.NullMarked;
