/** The JDBC objects of both drivers, over a {@link dev.daybook.driver.client.Link} to a workspace. */
@NullMarked
package dev.daybook.driver.client;

import org.jspecify.annotations.NullMarked;
