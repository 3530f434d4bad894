package dev.daybook.jdbc.meta;

import dev.daybook.sql.Access;

/** Who makes a request, and what they may see at that moment. */
public record Caller(String name, Access access) {}
