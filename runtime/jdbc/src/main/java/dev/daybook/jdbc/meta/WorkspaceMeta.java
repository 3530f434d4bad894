package dev.daybook.jdbc.meta;

import dev.daybook.driver.client.ReadOnlyMeta;
import dev.daybook.driver.client.UncheckedSqlException;
import dev.daybook.driver.column.Parameter;
import dev.daybook.driver.column.SqlStates;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.security.Signature;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.NoSuchStatementException;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** A workspace as one caller sees it through Avatica. It holds no state, and is made for each request. */
public final class WorkspaceMeta extends ListingMeta {
    public WorkspaceMeta(Sessions sessions, Caller caller) {
        super(sessions, caller);
    }

    /** Every property is discarded: there is no setting that a client may change. */
    @Override
    public void openConnection(ConnectionHandle handle, Map<String, String> properties) {
        sessions.open(caller, handle.id);
    }

    @Override
    public void closeConnection(ConnectionHandle handle) {
        sessions.close(caller, handle.id);
    }

    @Override
    public ConnectionProperties connectionSync(ConnectionHandle handle, ConnectionProperties changes) {
        return sessions.get(caller, handle.id).merge(changes);
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        return new StatementHandle(handle.id, sessions.get(caller, handle.id).openStatement(null), null);
    }

    @Override
    public void closeStatement(StatementHandle handle) {
        session(handle).closeStatement(handle.id);
    }

    @Override
    public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
        ClientSession session = sessions.get(caller, handle.id);
        QueryRequest query = new QueryRequest(session.schema(), sql, List.of(), maxRows, 0);
        Signature signature = session.describe(caller, query.schema(), sql);
        return new StatementHandle(handle.id, session.openStatement(query), signature);
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int firstFrame, PrepareCallback callback)
            throws NoSuchStatementException {
        ClientSession.OpenStatement statement =
                session(handle).statement(handle.id).orElseThrow(() -> new NoSuchStatementException(handle));
        return run(
                handle, statement, new QueryRequest(session(handle).schema(), sql, List.of(), maxRows, 0), firstFrame);
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, @Nullable List<TypedValue> values, int firstFrame) {
        ClientSession.OpenStatement statement =
                session(handle).statement(handle.id).orElse(null);
        if (statement == null || statement.query == null) {
            throw Fault.of(ErrorCode.INVALID_CALL, "the statement is closed or has expired; prepare it again")
                    .toException();
        }
        QueryRequest query = statement.query;
        List<Parameter> parameters = values == null
                ? List.of()
                : values.stream().map(WorkspaceMeta::parameter).toList();
        return run(
                handle,
                statement,
                new QueryRequest(query.schema(), query.sql(), parameters, query.maxRows(), 0),
                firstFrame);
    }

    private static Parameter parameter(@Nullable TypedValue value) {
        try {
            if (value == null) {
                throw SqlStates.fault(SqlStates.BAD_PARAMETER, "INVALID_CALL", "a parameter has no value");
            }
            return Parameter.ofAvatica(value);
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    private ExecuteResult run(
            StatementHandle handle, ClientSession.OpenStatement statement, QueryRequest request, int firstFrame) {
        statement.result = null;
        GuardedQuery query = session(handle).execute(caller, handle.id, request);
        RowFrames frames = new RowFrames(query);
        Frame first = frames.fetch(0, firstFrame).orElseThrow();
        statement.result = first.done ? null : frames;

        return new ExecuteResult(
                List.of(MetaResultSet.create(handle.connectionId, handle.id, false, query.signature(), first)));
    }

    /** Never says that the statement is missing: Avatica's client would take that for the end of the rows. */
    @Override
    public Frame fetch(StatementHandle handle, long offset, int rows) {
        ClientSession.OpenStatement statement =
                session(handle).statement(handle.id).orElseThrow(ReadOnlyMeta::lostResult);
        Frame frame = Optional.ofNullable(statement.result)
                .flatMap(frames -> frames.fetch(offset, rows))
                .orElseThrow(ReadOnlyMeta::lostResult);
        if (frame.done) {
            statement.result = null;
        }
        return frame;
    }

    private ClientSession session(StatementHandle handle) {
        return sessions.get(caller, handle.connectionId);
    }
}
