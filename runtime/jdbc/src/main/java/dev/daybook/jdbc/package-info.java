/** The embedded JDBC driver. */
@NullMarked
package dev.daybook.jdbc;

import org.jspecify.annotations.NullMarked;
