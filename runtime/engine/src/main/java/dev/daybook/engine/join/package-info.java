/** The joins of SQL: holds the right input, and pushes each batch of the left past it. */
@NullMarked
package dev.daybook.engine.join;

import org.jspecify.annotations.NullMarked;
