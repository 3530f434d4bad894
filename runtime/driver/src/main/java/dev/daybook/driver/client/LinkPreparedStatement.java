package dev.daybook.driver.client;

import dev.daybook.driver.column.JdbcTimes;
import dev.daybook.driver.column.Parameter;
import dev.daybook.driver.column.SqlStates;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaSite;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** A prepared statement. Each execution sends its text, so it outlives a connection that the server has expired. */
final class LinkPreparedStatement extends AvaticaPreparedStatement {
    private final Executions executions;
    private final String schema;
    private final String sql;

    LinkPreparedStatement(LinkConnection connection, String schema, String sql, Meta.Signature signature)
            throws SQLException {
        super(
                connection,
                null,
                signature,
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                ResultSet.HOLD_CURSORS_OVER_COMMIT);
        this.executions = new Executions(connection.link());
        this.schema = schema;
        this.sql = sql;
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        checkOpen();
        List<Parameter> parameters = new ArrayList<>();
        for (TypedValue slot : slots) {
            if (slot == null) {
                throw SqlStates.fault(
                        SqlStates.BAD_PARAMETER,
                        "INVALID_CALL",
                        "parameter " + (parameters.size() + 1) + " has no value; a stream or a LOB cannot be one");
            }
            parameters.add(slot.value instanceof Parameter bound ? bound : Parameter.ofAvatica(slot));
        }

        updateCount = -1;
        openResultSet = executions.start(this, schema, sql, parameters);
        return openResultSet;
    }

    @Override
    public boolean execute() throws SQLException {
        executeQuery();
        return true;
    }

    /** Avatica ignores some setters, and one of those must not leave the last value in place. */
    @Override
    protected AvaticaSite getSite(int index) throws SQLException {
        AvaticaSite site = super.getSite(index);
        slots[index - 1] = null;
        return site;
    }

    private void bind(int index, Parameter parameter) throws SQLException {
        getSite(index);
        slots[index - 1] = TypedValue.ofSerial(ColumnMetaData.Rep.OBJECT, parameter);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        bind(index, Parameter.of(value));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int jdbcType) throws SQLException {
        bind(index, Parameter.of(value).as(jdbcType));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int jdbcType, int scale) throws SQLException {
        setObject(index, value, jdbcType);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }

    @Override
    public void setNull(int index, int jdbcType, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setDate(int index, @Nullable Date date) throws SQLException {
        setObject(index, date);
    }

    @Override
    public void setDate(int index, @Nullable Date date, @Nullable Calendar calendar) throws SQLException {
        setObject(index, date == null ? null : JdbcTimes.toLocal(date, calendar).toLocalDate());
    }

    @Override
    public void setTime(int index, @Nullable Time time, @Nullable Calendar calendar) throws SQLException {
        setObject(index, time == null ? null : JdbcTimes.toLocal(time, calendar).toLocalTime());
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp timestamp) throws SQLException {
        setObject(index, timestamp);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp timestamp, @Nullable Calendar calendar)
            throws SQLException {
        setObject(index, timestamp == null ? null : JdbcTimes.toLocal(timestamp, calendar));
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        throw SqlStates.readOnly();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        return new long[] {executeLargeUpdate()};
    }

    @Override
    public void setPoolable(boolean poolable) {}

    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        super.setQueryTimeout(Math.min(seconds, Executions.LONGEST_TIMEOUT_SECONDS));
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        ResultSet last = getResultSet();
        if (last != null && current != KEEP_CURRENT_RESULT) {
            last.close();
        }
        openResultSet = null;
        return false;
    }

    @Override
    protected void close_() {
        executions.close();
        super.close_();
    }

    @Override
    public synchronized void cancel() throws SQLException {
        checkOpen();
        executions.cancel();
    }
}
