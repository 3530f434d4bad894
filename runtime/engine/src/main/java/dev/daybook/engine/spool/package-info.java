/** Sets rows aside, in memory and then on disk, until their turn comes. */
@NullMarked
package dev.daybook.engine.spool;

import org.jspecify.annotations.NullMarked;
