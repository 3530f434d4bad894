/** Database tables as sources and destinations, over JDBC. */
@NullMarked
package dev.daybook.adapters.database;

import org.jspecify.annotations.NullMarked;
