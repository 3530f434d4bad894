package dev.daybook.tests.query;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.daybook.Daybook;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import dev.daybook.sql.Access;
import dev.daybook.sql.PreparedQuery;
import dev.daybook.sql.QueryResult;
import dev.daybook.sql.SqlService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/** A workspace's SQL as one user runs it, with {@code sources} as the default schema. */
public record Sql(SqlService service, Access access) {
    public static Sql of(Path workspace) {
        return new Sql(Daybook.open(workspace).sql(), Access.ADMIN);
    }

    public Sql as(Access other) {
        return new Sql(service, other);
    }

    public PreparedQuery prepare(String query) {
        return service.prepare(query, access.admin() ? "sources" : SqlService.DEFAULT_SCHEMA, access);
    }

    /** Each row as its values' text with bars between them, as in {@code 0012|1.50|NULL}. */
    public List<String> rows(String query, @Nullable Object... parameters) {
        return rows(prepare(query).execute(Arrays.asList(parameters)));
    }

    public static List<String> rows(QueryResult result) {
        return values(result).stream()
                .map(row -> row.stream()
                        .map(value -> value == null ? "NULL" : Values.format(value))
                        .collect(joining("|")))
                .toList();
    }

    /** Reads a result to its end, and closes it. */
    public static List<List<@Nullable Object>> values(QueryResult result) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (result) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<@Nullable Object> values = new ArrayList<>();
                    for (Column column : result.columns()) {
                        values.add(Boxing.get(batch.column(values.size()), column.type(), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    public String explain(String query, @Nullable Object... parameters) {
        return Iterables.getOnlyElement(rows("EXPLAIN PLAN FOR " + query, parameters));
    }

    /** The fault of a query that must fail. */
    public DaybookException failure(String query, @Nullable Object... parameters) {
        return Assertions.assertThrows(DaybookException.class, () -> rows(query, parameters));
    }
}
