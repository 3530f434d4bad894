package dev.daybook.driver.client;

import dev.daybook.driver.column.SqlStates;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A plain statement. It exists only on this side, so executing it takes one request. */
final class LinkStatement extends AvaticaStatement {
    private final Executions executions;

    LinkStatement(LinkConnection connection, Meta.@Nullable StatementHandle handle) {
        super(
                connection,
                handle,
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                ResultSet.HOLD_CURSORS_OVER_COMMIT);
        this.executions = new Executions(connection.link());
    }

    @Override
    protected void executeInternal(String sql) throws SQLException {

        updateCount = -1;
        openResultSet = executions.start(this, connection.getSchema(), sql, List.of());
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        throw SqlStates.readOnly();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        throw SqlStates.readOnly();
    }

    /** Escapes are part of the dialect, so there is nothing to turn off. */
    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public void setPoolable(boolean poolable) {}

    @Override
    public synchronized void cancel() throws SQLException {
        checkOpen();
        executions.cancel();
    }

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
}
