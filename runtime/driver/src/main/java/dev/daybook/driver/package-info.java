/** The thin JDBC driver's entry point: the one class that keeps its name in the shaded jar. */
@NullMarked
package dev.daybook.driver;

import org.jspecify.annotations.NullMarked;
