package dev.daybook.sql;

import dev.daybook.planner.error.DaybookException;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A workspace's tables and queries. It is safe for many threads, and throws faults as {@link DaybookException}. */
public interface SqlService {
    String DEFAULT_SCHEMA = "datasets";

    List<String> schemas(Access access);

    /** As they are at this moment, in order of schema and name. */
    default List<TableInfo> tables(Access access) {
        return tables(access, (schema, name) -> true);
    }

    /** Only those wanted, by schema and name. To describe a source means opening it, and tools ask table by table. */
    List<TableInfo> tables(Access access, BiPredicate<String, String> wanted);

    /** Checks a statement, reading no rows. Unqualified names are looked for in {@code schema}. */
    PreparedQuery prepare(String sql, String schema, Access access);

    /** Starts a statement that is run only once, which saves checking it beforehand. */
    QueryResult execute(String sql, String schema, Access access, List<@Nullable Object> values);
}
