/** Compares two versions of registered datasets. */
@NullMarked
package dev.daybook.diff;

import org.jspecify.annotations.NullMarked;
