package dev.daybook.source;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.QuerySplit;
import dev.daybook.adapters.io.RowFilter;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * A database table, seen through its dataset's columns. A filter never hides a NULL that is not allowed, or a malformed
 * period: the rows that it belongs to could be the run's.
 *
 * @param periodCheck done once for all the queries of a table
 */
record DatasetQuery(QuerySplit stored, List<FileColumn> columns, long firstPosition, Supplier<Boolean> periodCheck)
        implements QuerySplit {
    static DatasetQuery of(QuerySplit stored, List<FileColumn> columns, long firstPosition) {
        return new DatasetQuery(stored, columns, firstPosition, Suppliers.memoize(() -> {
            columns.stream().filter(DatasetQuery::holdsPeriods).forEach(column -> checkPeriods(stored, column));
            return true;
        }));
    }

    private static boolean holdsPeriods(FileColumn column) {
        return column.periods() != null && column.position() >= 0;
    }

    private static void checkPeriods(QuerySplit stored, FileColumn column) {
        try {
            for (Object value : stored.distinctValues(column.position())) {
                String identifier = value == null ? null : Values.format(value);
                if (!column.isPeriod(identifier)) {
                    PeriodScheme periods = requireNonNull(column.periods());
                    throw Fault.of(
                                    ErrorCode.BAD_DATA,
                                    column.file() + ", column \""
                                            + column.column().wanted().name() + "\": " + Values.quote(value)
                                            + " is not a " + periods.level())
                            .withHint(periods.hint(String.valueOf(identifier)))
                            .toException();
                }
            }
        } catch (IOException e) {
            throw SystemFaults.reading(column.file(), e);
        }
    }

    @Override
    public QuerySplit where(RowFilter filter) {
        return new DatasetQuery(stored.where(filter.map(this::onStoredColumn)), columns, firstPosition, periodCheck);
    }

    private RowFilter onStoredColumn(RowFilter.Check check) {
        FileColumn column = check.column() < columns.size() ? columns.get(check.column()) : null;
        if (column == null
                || column.position() < 0
                || (column.conversion() != null
                        && !(column.stored().isExact() && column.type().isExact()))) {
            return RowFilter.EVERY_ROW;
        }
        RowFilter own = new RowFilter.Check(column.position(), check.kind(), check.values());
        return column.column().wanted().nullable() || holdsPeriods(column)
                ? own
                : new RowFilter.Any(List.of(own, new RowFilter.Check(column.position(), SqlKind.IS_NULL, List.of())));
    }

    @Override
    public String sql(int[] wanted) {
        return stored.sql(rows().storedPositions(wanted));
    }

    @Override
    public List<@Nullable Object> distinctValues(int column) throws IOException {
        return stored.distinctValues(columns.get(column).position());
    }

    @Override
    public OptionalLong rowCount() {
        return stored.rowCount();
    }

    @Override
    public long byteSize() {
        return stored.byteSize();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return rows().statistics(column);
    }

    @Override
    public SplitReader open(int[] wanted) throws IOException {
        checkState(periodCheck.get());
        return rows().open(wanted);
    }

    private DatasetSplit rows() {
        return new DatasetSplit(stored, columns, () -> 0, firstPosition);
    }
}
