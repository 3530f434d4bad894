package dev.daybook.jdbc;

import static java.util.Objects.requireNonNull;

import dev.daybook.Daybook;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.driver.client.Link;
import dev.daybook.driver.column.Chunk;
import dev.daybook.driver.column.SqlStates;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.jdbc.meta.Caller;
import dev.daybook.jdbc.meta.Chunking;
import dev.daybook.jdbc.meta.ClientSession;
import dev.daybook.jdbc.meta.GuardedQuery;
import dev.daybook.jdbc.meta.Limits;
import dev.daybook.jdbc.meta.Sessions;
import dev.daybook.jdbc.meta.SqlFaults;
import dev.daybook.jdbc.meta.WorkspaceMeta;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.query.Query;
import dev.daybook.sql.Access;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.Service;
import org.jspecify.annotations.Nullable;

/** A link to a workspace in this process. Result sets read the engine's own arrays. */
final class EmbeddedLink implements Link {
    private static final Caller OWNER = new Caller("", "", Access.ADMIN);
    private static final String ID = "embedded";

    private final Daybook daybook;
    private final Sessions sessions;
    private final ClientSession session;
    private final AtomicInteger statements = new AtomicInteger();

    private EmbeddedLink(Daybook daybook) {
        this.daybook = daybook;
        this.sessions = new Sessions(daybook.sql(), Limits.NONE);
        this.session = sessions.open(OWNER, ID);
    }

    static Link open(String folder) throws SQLException {
        try {
            return new EmbeddedLink(Daybook.open(Path.of(folder)));
        } catch (DaybookException e) {
            throw SqlStates.exception(SqlStates.CANNOT_CONNECT, String.valueOf(e.getMessage()));
        } catch (InvalidPathException e) {
            throw SqlStates.fault(SqlStates.CANNOT_CONNECT, "INVALID_CALL", String.valueOf(e.getMessage()));
        }
    }

    private static <T extends @Nullable Object> T checked(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (RuntimeException | AssertionError | VirtualMachineError e) {
            throw SqlFaults.of(e);
        }
    }

    @Override
    public <T> T call(BiFunction<Service, String, T> request) throws SQLException {
        return checked(() -> request.apply(new LocalService(new WorkspaceMeta(sessions, OWNER)), ID));
    }

    @Override
    public void check(int timeoutSeconds) {}

    @Override
    public Meta.Signature describe(String schema, String sql) throws SQLException {
        return checked(() -> session.describe(OWNER, schema, sql));
    }

    @Override
    public Query query(QueryRequest request) {
        return new LocalQuery(statements.incrementAndGet(), request);
    }

    @Override
    public void close() {
        sessions.close();
        daybook.close();
    }

    private final class LocalQuery implements Query {
        private final int id;
        private final QueryRequest request;

        private volatile @Nullable GuardedQuery running;

        LocalQuery(int id, QueryRequest request) {
            this.id = id;
            this.request = request;
        }

        @Override
        public Meta.Signature start() throws SQLException {
            GuardedQuery started = checked(() -> session.execute(OWNER, id, request));
            running = started;
            return started.signature();
        }

        @Override
        public @Nullable Chunk next() throws SQLException {
            Batch batch = checked(requireNonNull(running)::next);
            return batch == null ? null : Chunking.of(batch);
        }

        @Override
        public void cancel() {
            session.cancel(id);
        }

        @Override
        public void close() {
            cancel();
        }
    }
}
