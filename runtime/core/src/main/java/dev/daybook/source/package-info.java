/** Finds the files that hold a dataset's rows, and what their paths say about those rows. */
@NullMarked
package dev.daybook.source;

import org.jspecify.annotations.NullMarked;
