package dev.daybook.adapters.database;

import static java.util.stream.Collectors.joining;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.QuerySplit;
import dev.daybook.adapters.io.RowFilter;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, in the order of its key, as one stream.
 *
 * @param columns the table's, in the types that they are read as
 */
record TableQuery(Database database, TableLayout table, List<Column> columns, RowFilter filter) implements QuerySplit {
    /** Finding the true size would mean reading rows. */
    private static final long ASSUMED_BYTES = 64L << 20;

    @Override
    public QuerySplit where(RowFilter narrower) {
        return new TableQuery(database, table, columns, new RowFilter.All(List.of(filter, narrower)));
    }

    @Override
    public String sql(int[] wanted) {
        WhereClause where = whereClause();
        String values = where.parameters().stream()
                .map(bound -> Values.quote(bound.value()))
                .collect(joining(", "));
        return select(wanted, where) + (values.isEmpty() ? "" : " -- " + values);
    }

    private WhereClause whereClause() {
        return WhereClause.of(filter, database.vendor(), table, columns);
    }

    private String select(int[] wanted, WhereClause where) {
        return "SELECT " + selectList(wanted) + " FROM " + table.sqlName()
                + (where.sql().isEmpty() ? "" : " WHERE " + where.sql())
                + (table.key().isEmpty() ? "" : " ORDER BY " + table.quotedList(table.key()));
    }

    private String selectList(int[] wanted) {
        return wanted.length == 0
                ? "1"
                : Arrays.stream(wanted)
                        .mapToObj(column -> database.vendor()
                                .selected(table, table.columns().get(column)))
                        .collect(joining(", "));
    }

    @Override
    public List<@Nullable Object> distinctValues(int column) throws IOException {
        int[] wanted = {column};
        List<@Nullable Object> values = new ArrayList<>();
        String sql = "SELECT DISTINCT " + selectList(wanted) + " FROM " + table.sqlName();
        try (SplitReader reader = RowStream.open(this, wanted, sql, new WhereClause("", List.of()))) {
            while (reader.next() > 0) {
                Vector batch = reader.read(column, null);
                for (int row = 0; row < batch.size(); row++) {
                    values.add(Boxing.get(batch, columns.get(column).type(), row));
                }
            }
        }
        return values;
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.empty();
    }

    @Override
    public long byteSize() {
        return ASSUMED_BYTES;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public SplitReader open(int[] wanted) throws IOException {
        WhereClause where = whereClause();
        return RowStream.open(this, wanted, select(wanted, where), where);
    }
}
