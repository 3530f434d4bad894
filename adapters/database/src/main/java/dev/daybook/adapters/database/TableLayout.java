package dev.daybook.adapters.database;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as its database describes it.
 *
 * @param parts of its name, as stored
 * @param quote what the database puts around a name
 * @param key the primary key's columns, if it has one
 * @param unicode whether the database keeps its text as UTF-8
 */
record TableLayout(List<String> parts, String quote, List<RemoteColumn> columns, List<String> key, boolean unicode) {
    /** A table that is yet to be looked into. */
    static TableLayout named(List<String> parts, String quote) {
        return new TableLayout(parts, quote, List.of(), List.of(), false);
    }

    String sqlName() {
        return parts.stream().map(this::quoted).collect(joining("."));
    }

    String quoted(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    String quotedList(List<String> names) {
        return names.stream().map(this::quoted).collect(joining(", "));
    }

    /** The part of the name that is so many before the last, or null. */
    @Nullable
    String qualifier(int distance) {
        return distance < parts.size() ? parts.get(parts.size() - 1 - distance) : null;
    }

    String bareName() {
        return parts.get(parts.size() - 1);
    }
}
