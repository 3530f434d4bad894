/** The SQL that users write: from text, through Calcite's parser, to typed expressions. */
@NullMarked
package dev.daybook.planner.dialect;

import org.jspecify.annotations.NullMarked;
