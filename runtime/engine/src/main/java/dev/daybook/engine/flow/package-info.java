/** Runs a graph of operators on all cores: sources are cut into tasks, and each task pushes its batches downstream. */
@NullMarked
package dev.daybook.engine.flow;

import org.jspecify.annotations.NullMarked;
