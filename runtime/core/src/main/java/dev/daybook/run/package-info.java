/** Plans a project's run, executes it, and publishes its outputs whole or not at all. */
@NullMarked
package dev.daybook.run;

import org.jspecify.annotations.NullMarked;
