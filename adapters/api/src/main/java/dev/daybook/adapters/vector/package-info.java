/** Column batches. Vectors and their arrays are never changed once handed on, so they may be shared freely. */
@NullMarked
package dev.daybook.adapters.vector;

import org.jspecify.annotations.NullMarked;
