/** The Java API. Start at {@link dev.daybook.Daybook}. */
@NullMarked
package dev.daybook;

import org.jspecify.annotations.NullMarked;
