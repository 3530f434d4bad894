/** Rows as columns of primitive values, and every conversion between those values and JDBC's. */
@NullMarked
package dev.daybook.driver.column;

import org.jspecify.annotations.NullMarked;
