/** The HTTP server, for Avatica's JSON and protobuf clients and for the thin driver. */
@NullMarked
package dev.daybook.jdbc.server;

import org.jspecify.annotations.NullMarked;
