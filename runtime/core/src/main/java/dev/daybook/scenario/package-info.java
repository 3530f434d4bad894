/** Runs the tests that a workspace holds: scenarios with rows of their own, which write nothing. */
@NullMarked
package dev.daybook.scenario;

import org.jspecify.annotations.NullMarked;
