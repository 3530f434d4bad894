/** The thin driver's addition to Avatica's protocol: a query is one request, answered by a stream of columnar frames. */
@NullMarked
package dev.daybook.driver.wire;

import org.jspecify.annotations.NullMarked;
