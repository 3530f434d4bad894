/** The server's users, their passwords and their grants. */
@NullMarked
package dev.daybook.jdbc.user;

import org.jspecify.annotations.NullMarked;
