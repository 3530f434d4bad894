/** Keeps footers and decoded columns of files between queries. */
@NullMarked
package dev.daybook.cache;

import org.jspecify.annotations.NullMarked;
