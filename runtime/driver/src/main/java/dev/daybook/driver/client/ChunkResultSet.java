package dev.daybook.driver.client;

import dev.daybook.driver.column.ChunkCursor;
import dev.daybook.driver.column.Chunks;
import dev.daybook.driver.column.SqlStates;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;

/** A result set that reads chunks of columns. */
final class ChunkResultSet extends AvaticaResultSet {
    private final Chunks chunks;
    private final Map<String, Integer> positions = new HashMap<>();
    private boolean replaced;
    private volatile boolean cancelled;

    ChunkResultSet(AvaticaStatement statement, Meta.Signature signature, Chunks chunks) throws SQLException {
        super(
                statement,
                null,
                signature,
                new AvaticaResultSetMetaData(statement, null, signature),
                TimeZone.getDefault(),
                null);
        this.chunks = chunks;
    }

    @Override
    protected AvaticaResultSet execute() {
        return execute2(new ChunkCursor(chunks), columnMetaDataList);
    }

    /** Rows that have already arrived are not given either. */
    @Override
    protected void cancel() {
        cancelled = true;
    }

    @Override
    public boolean next() throws SQLException {
        if (cancelled) {
            throw SqlStates.cancelled();
        }
        return super.next();
    }

    @Override
    public int findColumn(String label) throws SQLException {
        Integer position = positions.get(label);
        if (position == null) {
            position = super.findColumn(label);
            positions.put(label, position);
        }
        return position;
    }

    @Override
    public Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    /** Closes it for the next execution of its statement, which stays open even if it is to close on completion. */
    void replace() {
        replaced = true;
        chunks.close();
    }

    @Override
    public boolean isClosed() throws SQLException {
        return replaced || super.isClosed();
    }

    @Override
    public void close() {
        if (!replaced) {
            super.close();
        }
    }
}
