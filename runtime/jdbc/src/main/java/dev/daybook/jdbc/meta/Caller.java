package dev.daybook.jdbc.meta;

import dev.daybook.sql.Access;

/**
 * Who makes a request, and what they may see at that moment.
 *
 * @param passwordId differs for each password that the user has had, and tells nothing of it
 */
public record Caller(String name, String passwordId, Access access) {}
