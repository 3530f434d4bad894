package dev.daybook.adapters.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.daybook.adapters.io.TableWriter;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.planner.type.ValueException;
import java.io.BufferedReader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An output to a table. No lock is held while the run computes, and the transaction lasts only as long as the load. */
final class PeriodReplacement implements TableWriter {
    private static final int SEGMENT_CHARACTERS = 1 << 20;
    private static final int INSERTS_PER_BATCH = 1000;

    private final Database database;
    private final Vendor vendor;
    private final List<Column> columns;
    private final List<ColumnFit> planned;
    private final Spool spool = new Spool();
    private long rows;

    PeriodReplacement(Database database, List<Column> columns) throws IOException {
        this.database = database;
        this.vendor = database.vendor();
        this.columns = columns;
        this.planned = ColumnFit.of(
                columns, database.lookUp().map(TableLayout::columns).orElseGet(this::newColumns), database);
    }

    private List<RemoteColumn> newColumns() {
        return columns.stream().map(vendor::toCreate).toList();
    }

    @Override
    public SegmentEncoder newSegmentEncoder() {
        return new SegmentEncoder() {
            private final StringBuilder lines = new StringBuilder();
            private int count;

            @Override
            public void add(Batch batch) {
                for (int row = 0; row < batch.size(); row++) {
                    for (int column = 0; column < planned.size(); column++) {
                        ColumnType type = columns.get(column).type();
                        Object value = Boxing.get(batch.column(column), type, row);
                        Spool.format(value == null ? null : planned.get(column).apply(value, type), lines);
                        lines.append(column + 1 < planned.size() ? '\t' : '\n');
                    }
                }
                count += batch.size();
            }

            @Override
            public boolean isFull() {
                return lines.length() >= SEGMENT_CHARACTERS;
            }

            @Override
            public Segment seal() {
                byte[] bytes = lines.toString().getBytes(UTF_8);
                int sealed = count;
                lines.setLength(0);
                count = 0;
                return () -> {
                    spool.append(bytes);
                    rows += sealed;
                };
            }
        };
    }

    @Override
    public void finish() {}

    @Override
    public void replace(List<String> periods, List<String> straddling) throws IOException {
        try (Connection connection = database.connect(true)) {
            try {
                vendor.lock(connection, database.tableName());
                Optional<TableLayout> existing = vendor.lookUp(connection, database.tableName());
                replace(connection, existing.isPresent() ? existing.get() : create(connection), periods, straddling);
                connection.commit();
            } catch (SQLException | IOException | RuntimeException e) {
                // Some drivers commit when they are closed.
                try {
                    connection.rollback();
                } catch (SQLException lost) {
                    e.addSuppressed(lost);
                }
                throw e;
            }
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    private TableLayout create(Connection connection) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        Vendor.checkLengths(Column.names(columns), metadata.getMaxColumnNameLength());
        TableLayout table =
                TableLayout.named(database.tableName().folded(metadata), metadata.getIdentifierQuoteString());
        Vendor.execute(
                connection,
                newColumns().stream()
                        .map(column -> table.quoted(column.name()) + " " + column.typeName())
                        .collect(joining(", ", "CREATE TABLE " + table.sqlName() + " (", ")")));
        return vendor.describe(connection, table).orElseThrow(() -> new SQLException("the new table cannot be found"));
    }

    private void replace(Connection connection, TableLayout table, List<String> periods, List<String> straddling)
            throws SQLException, IOException {
        // The table may have been made or altered since the run began.
        List<ColumnFit> fits = ColumnFit.of(columns, table.columns(), database);
        String period = table.quoted(fits.get(Column.indexOf(columns, SystemColumn.PERIOD.columnName()))
                .target()
                .name());
        String where = " FROM " + table.sqlName() + " WHERE " + period;
        if (!straddling.isEmpty()) {
            refuseOverlap(Vendor.texts(
                    connection,
                    "SELECT DISTINCT " + period + where + " IN " + WhereClause.placeholders(straddling.size()),
                    straddling));
        }
        String replaced = where + (periods.isEmpty() ? " IS NULL" : " IN " + WhereClause.placeholders(periods.size()));
        try (PreparedStatement delete = Vendor.prepared(connection, "DELETE" + replaced, periods)) {
            delete.executeUpdate();
        }
        String target = table.sqlName() + " ("
                + table.quotedList(fits.stream().map(fit -> fit.target().name()).toList()) + ")";
        boolean asPlanned = IntStream.range(0, fits.size())
                .allMatch(
                        i -> fits.get(i).target().holdsTheSameAs(planned.get(i).target()));
        if (!(asPlanned && vendor.bulkLoad(connection, target, spool))) {
            insert(connection, target, fits);
        }
        long held = Long.parseLong(
                Vendor.texts(connection, "SELECT COUNT(*)" + replaced, periods).get(0));
        if (held != rows) {
            throw new SQLException("it would hold " + held + " rows for the period, and not the " + rows
                    + " written; a trigger, a conflict clause or another writer is at work");
        }
    }

    private static void refuseOverlap(List<String> held) throws SQLException {
        if (!held.isEmpty()) {
            throw new SQLException("it holds rows of " + String.join(" and ", held)
                    + ", which the run would overlap but not replace; run that period, or delete its rows");
        }
    }

    private void insert(Connection connection, String target, List<ColumnFit> fits) throws SQLException, IOException {
        try (PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO " + target + " VALUES " + WhereClause.placeholders(fits.size()));
                BufferedReader lines = spool.lines()) {
            for (long row = 1; row <= rows; row++) {
                List<String> fields = Splitter.on('\t').splitToList(lines.readLine());
                for (int i = 0; i < fits.size(); i++) {
                    ColumnType spooled = planned.get(i).type();
                    Object value = Spool.parse(fields.get(i), spooled);
                    if (value == null) {
                        insert.setNull(i + 1, Types.NULL);
                    } else {
                        vendor.bind(
                                insert,
                                i + 1,
                                fits.get(i).apply(value, spooled),
                                fits.get(i).target());
                    }
                }
                insert.addBatch();
                if (row % INSERTS_PER_BATCH == 0 || row == rows) {
                    insert.executeBatch();
                }
            }
        } catch (ValueException e) {
            throw new SQLException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
