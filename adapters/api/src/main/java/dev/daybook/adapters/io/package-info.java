/** What a file format implements to be read and written. Implementations are found through {@link java.util.ServiceLoader}. */
@NullMarked
package dev.daybook.adapters.io;

import org.jspecify.annotations.NullMarked;
