/** Follows the columns of registered datasets back through the projects that make them. */
@NullMarked
package dev.daybook.lineage;

import org.jspecify.annotations.NullMarked;
