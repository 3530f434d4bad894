package dev.daybook.adapters.database;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.daybook.adapters.database.RemoteColumn.Storage;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** A query's result, a batch at a time. A value is converted only if its row is wanted, so only then can it be at fault. */
final class RowStream implements SplitReader {
    private final TableQuery query;
    private final int[] wanted;
    private final Connection connection;
    private final ResultSet rows;
    private final @Nullable Object[][] fetched;
    private int size;
    private boolean ended;

    private RowStream(TableQuery query, int[] wanted, Connection connection, ResultSet rows) {
        this.query = query;
        this.wanted = wanted;
        this.connection = connection;
        this.rows = rows;
        this.fetched = new Object[wanted.length][Batch.TARGET_SIZE];
    }

    static RowStream open(TableQuery query, int[] wanted, String sql, WhereClause where) throws IOException {
        Database database = query.database();
        try {
            Connection connection = database.connect(false);
            try {
                PreparedStatement statement = connection.prepareStatement(sql);
                statement.setFetchSize(Batch.TARGET_SIZE);
                where.bind(statement, database.vendor());
                return new RowStream(query, wanted, connection, statement.executeQuery());
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    @Override
    public int next() throws IOException {
        Vendor vendor = query.database().vendor();
        List<RemoteColumn> columns = query.table().columns();
        try {
            size = 0;
            while (!ended && size < Batch.TARGET_SIZE) {
                ended = !rows.next();
                for (int i = 0; !ended && i < wanted.length; i++) {
                    fetched[i][size] = vendor.read(rows, i + 1, columns.get(wanted[i]));
                }
                size += ended ? 0 : 1;
            }
            return size;
        } catch (SQLException | DateTimeException e) {
            throw query.database().failure(e);
        }
    }

    @Override
    public Vector read(int column, int @Nullable [] selected) {
        @Nullable Object[] values = fetched[Ints.indexOf(wanted, column)];
        RemoteColumn remote = query.table().columns().get(column);
        ColumnType type = query.columns().get(column).type();
        int count = selected == null ? size : selected.length;
        VectorBuilder builder = new VectorBuilder(type, count);
        try {
            for (int i = 0; i < count; i++) {
                Object value = values[selected == null ? i : selected[i]];
                builder.add(value == null ? null : converted(value, remote, type));
            }
        } catch (ValueException e) {
            throw Fault.of(
                            ErrorCode.BAD_DATA,
                            query.database().shownName() + ", column \"" + remote.name() + "\": " + e.getMessage())
                    .withHint(
                            remote.storage() == Storage.OPEN_NUMBER
                                    ? "Declare the column with the precision and scale that it needs."
                                    : "")
                    .toException();
        }
        return builder.build();
    }

    private static Object converted(Object value, RemoteColumn remote, ColumnType to) {
        if (value instanceof String text) {
            return Conversions.lossless(
                    remote.storage() == Storage.PADDED ? CharMatcher.is(' ').trimTrailingFrom(text) : text,
                    ColumnType.STRING,
                    to);
        } else if (value instanceof Long number) {
            boolean isFlag = to.equals(ColumnType.BOOLEAN) && (number == 0 || number == 1);
            return isFlag ? (Object) (number == 1) : Conversions.lossless(number, ColumnType.INTEGER, to);
        } else if (value instanceof Double) {
            return Conversions.lossless(value, ColumnType.DOUBLE, to);
        } else if (value instanceof byte[] bytes) {
            return Conversions.lossless(new ByteString(bytes), ColumnType.BINARY, to);
        } else if (value instanceof OffsetDateTime instant) {
            checkInCalendar(instant.toLocalDate());
            return instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        } else if (value instanceof LocalDate || value instanceof LocalDateTime) {
            checkInCalendar(LocalDate.from((Temporal) value));
        }
        return value;
    }

    private static void checkInCalendar(LocalDate day) {
        if (!Values.isInCalendar(day)) {
            throw new ValueException(
                    ErrorCode.BAD_DATA, "cannot read infinity, or any date outside the years 1 to 9999");
        }
    }

    @Override
    public void close() throws IOException {
        try (connection;
                rows) {
            if (!connection.isClosed()) {
                connection.rollback();
            }
        } catch (SQLException e) {
            throw query.database().failure(e);
        }
    }
}
