/** Read-only SQL over a workspace, as batches of columns. The JDBC drivers and the {@code sql} command are built on it. */
@NullMarked
package dev.daybook.sql;

import org.jspecify.annotations.NullMarked;
