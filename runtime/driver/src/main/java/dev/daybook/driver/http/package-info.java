/** The thin driver's URLs, and its link to a server. */
@NullMarked
package dev.daybook.driver.http;

import org.jspecify.annotations.NullMarked;
