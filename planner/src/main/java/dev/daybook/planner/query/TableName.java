package dev.daybook.planner.query;

import org.jspecify.annotations.Nullable;

/** What a FROM clause names. */
public sealed interface TableName {
    /** A table of a schema, spelt as the query has it. */
    record Stored(String schema, String name) implements TableName {}

    /**
     * The rows of {@code TABLE(pipeline(...))}.
     *
     * @param operation null for the project's last output
     */
    record Pipeline(
            String project,
            @Nullable String period,
            @Nullable Integer operation) implements TableName {}
}
