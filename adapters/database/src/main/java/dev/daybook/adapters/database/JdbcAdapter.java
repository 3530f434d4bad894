package dev.daybook.adapters.database;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DatabaseAdapter;
import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.adapters.io.RowFilter;
import dev.daybook.adapters.io.TableWriter;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reaches any database that has a driver on the class path. */
public final class JdbcAdapter implements DatabaseAdapter {
    @Override
    public DataFile open(RemoteTable table, Map<String, ColumnType> declared) throws IOException {
        Database database = new Database(table);
        TableLayout layout = database.lookUp()
                .orElseThrow(() -> Fault.of(
                                ErrorCode.SOURCE_NOT_FOUND, table.datasource() + " has no table " + table.table())
                        .withHint("Write it as TABLE or SCHEMA.TABLE, with double quotes around a name that has a dot.")
                        .toException());
        List<Column> columns = layout.columns().stream()
                .map(column -> new Column(
                        column.name(), database.vendor().readAs(column, declared.get(Column.key(column.name())))))
                .toList();
        return new DataFile(columns, List.of(new TableQuery(database, layout, columns, RowFilter.EVERY_ROW)));
    }

    @Override
    public TableWriter writer(RemoteTable table, List<Column> columns) throws IOException {
        return new PeriodReplacement(new Database(table), columns);
    }

    @Override
    public boolean isSame(RemoteTable one, RemoteTable other) {
        return new Database(one).hasTheSameTableAs(new Database(other));
    }

    @Override
    public void checkAddress(RemoteTable table) {
        Database unused = new Database(table);
    }
}
