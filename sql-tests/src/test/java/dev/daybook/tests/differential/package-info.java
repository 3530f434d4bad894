/** Random pipelines over random data, run by the engine and by a row-by-row reference that shares no code with it. */
@NullMarked
package dev.daybook.tests.differential;

import org.jspecify.annotations.NullMarked;
