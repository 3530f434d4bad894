package dev.daybook.driver.client;

import dev.daybook.driver.column.SqlStates;
import java.util.List;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.NoSuchStatementException;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** The part of Avatica's {@code Meta} that is the same on both sides of a link: nothing writes, and nothing resumes. */
@SuppressWarnings("InlineMeSuggester") // the deprecated methods are Avatica's
public abstract class ReadOnlyMeta extends MetaImpl {
    protected ReadOnlyMeta(@Nullable AvaticaConnection connection) {
        super(connection);
    }

    @Override
    public final void commit(ConnectionHandle handle) {}

    @Override
    public final void rollback(ConnectionHandle handle) {}

    @Override
    public final ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> statements) {
        throw new UncheckedSqlException(SqlStates.readOnly());
    }

    @Override
    public final ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> parameters) {
        throw new UncheckedSqlException(SqlStates.readOnly());
    }

    /** To run a query again and skip what was read could join the rows of two versions. */
    @Override
    public final boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        throw lostResult();
    }

    protected static UncheckedSqlException lostResult() {
        return new UncheckedSqlException(SqlStates.fault(
                SqlStates.NO_CURSOR, "CANCELLED", "the rest of the result is no longer held; run the query again"));
    }

    @Override
    @Deprecated
    public final ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, PrepareCallback callback)
            throws NoSuchStatementException {
        return prepareAndExecute(handle, sql, maxRows, -1, callback);
    }

    @Override
    @Deprecated
    public final ExecuteResult execute(StatementHandle handle, List<TypedValue> parameters, long maxRows)
            throws NoSuchStatementException {
        return execute(handle, parameters, -1);
    }
}
