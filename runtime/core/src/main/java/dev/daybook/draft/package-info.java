/** Writes the definition of a dataset from what its files hold. */
@NullMarked
package dev.daybook.draft;

import org.jspecify.annotations.NullMarked;
