package dev.daybook.sql;

import dev.daybook.planner.error.DaybookException;
import java.util.List;

/** A workspace's tables and queries. It is safe for many threads, and throws faults as {@link DaybookException}. */
public interface SqlService {
    String DEFAULT_SCHEMA = "datasets";

    List<String> schemas(Access access);

    /** As they are at this moment, in order of schema and name. */
    List<TableInfo> tables(Access access);

    /** Checks a statement, reading no rows. Unqualified names are looked for in {@code schema}. */
    PreparedQuery prepare(String sql, String schema, Access access);
}
