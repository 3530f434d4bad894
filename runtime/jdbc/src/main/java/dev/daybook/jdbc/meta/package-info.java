/** Avatica's {@code Meta} over a workspace's SQL, with the connections and running queries behind it, embedded or served. */
@NullMarked
package dev.daybook.jdbc.meta;

import org.jspecify.annotations.NullMarked;
