/** Plans as people and programs read them. */
@NullMarked
package dev.daybook.explain;

import org.jspecify.annotations.NullMarked;
