/** Mounts a workspace in another program's Calcite connection. */
@NullMarked
package dev.daybook.mount;

import org.jspecify.annotations.NullMarked;
