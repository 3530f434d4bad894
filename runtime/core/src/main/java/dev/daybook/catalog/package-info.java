/** The state of a workspace, kept in {@code .daybook/}: registered datasets with their files, and the records of runs. */
@NullMarked
package dev.daybook.catalog;

import org.jspecify.annotations.NullMarked;
