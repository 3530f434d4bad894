package dev.daybook.driver.column;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;

/** A position in a result's chunks, which its accessors read without making an object of the row. */
public final class ChunkCursor implements Cursor {
    private final Chunks chunks;
    private final List<ColumnAccessor> accessors = new ArrayList<>();
    private int size;
    private int row = -1;
    private boolean wasNull;

    public ChunkCursor(Chunks chunks) {
        this.chunks = chunks;
    }

    @Override
    public List<Accessor> createAccessors(List<ColumnMetaData> columns, Calendar local, ArrayImpl.Factory arrays) {
        columns.forEach(column -> accessors.add(new ColumnAccessor(this, column, local)));
        return new ArrayList<>(accessors);
    }

    @Override
    public boolean next() throws SQLException {
        if (row + 1 < size) {
            row++;
            return true;
        }
        row = -1;
        size = 0;
        Chunk chunk = chunks.next();
        if (chunk == null) {
            return false;
        }
        for (int i = 0; i < accessors.size(); i++) {
            accessors.get(i).moveTo(chunk.columns().get(i));
        }
        row = 0;
        size = chunk.size();
        return true;
    }

    int row() throws SQLException {
        if (row < 0) {
            throw SqlStates.fault(SqlStates.NO_CURSOR, "INVALID_CALL", "the result set is not on a row");
        }
        return row;
    }

    void noteNull(boolean isNull) {
        wasNull = isNull;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public void close() {
        chunks.close();
    }
}
