/** Files of rows of cells, which have no types of their own and are read as a dataset's declared columns. */
@NullMarked
package dev.daybook.adapters.spreadsheet;

import org.jspecify.annotations.NullMarked;
