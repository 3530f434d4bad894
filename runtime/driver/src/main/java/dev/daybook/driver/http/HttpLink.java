package dev.daybook.driver.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.driver.client.Link;
import dev.daybook.driver.client.UncheckedSqlException;
import dev.daybook.driver.column.Chunk;
import dev.daybook.driver.column.SqlStates;
import dev.daybook.driver.wire.Call;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.driver.wire.WireJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service;

/** A connection to a server, which is opened again whenever the server has forgotten it. */
public final class HttpLink implements Link {
    private final Transport transport;
    private final String id = UUID.randomUUID().toString();
    private final AtomicInteger statements = new AtomicInteger(new SecureRandom().nextInt());
    private volatile int silenceMillis;
    private volatile boolean closed;

    public HttpLink(ServerUrl server) throws SQLException {
        transport = new Transport(server);
    }

    private interface Attempt<T> {
        T make() throws SQLException;
    }

    private <T> T reconnecting(Attempt<T> attempt) throws SQLException {
        try {
            return attempt.make();
        } catch (SQLException e) {
            if (closed || !SqlStates.NO_CONNECTION.equals(e.getSQLState())) {
                throw e;
            }
            check(0);
            return attempt.make();
        }
    }

    private <T> T ask(int timeoutMillis, BiFunction<Service, String, T> request) throws SQLException {
        Service service = new JsonService() {
            @Override
            public String apply(String json) {
                try (InputStream answer = transport.post("/", json.getBytes(UTF_8), timeoutMillis)) {
                    return new String(answer.readAllBytes(), UTF_8);
                } catch (SQLException e) {
                    throw new UncheckedSqlException(e);
                } catch (IOException e) {
                    throw new UncheckedSqlException(transport.lost(e));
                }
            }
        };
        try {
            return request.apply(service, id);
        } catch (UncheckedSqlException e) {
            throw e.checked();
        } catch (RuntimeException e) {
            throw transport.lost(new IOException("the answer is not that of a Daybook server", e));
        }
    }

    @Override
    public <T> T call(BiFunction<Service, String, T> request) throws SQLException {
        return reconnecting(() -> ask(silenceMillis, request));
    }

    /** Opening a connection that is open changes nothing. */
    @Override
    public void check(int timeoutSeconds) throws SQLException {
        ask(
                timeoutSeconds == 0 ? Transport.PATIENCE_MILLIS : millis(timeoutSeconds),
                (service, connection) -> service.apply(new Service.OpenConnectionRequest(connection, Map.of())));
    }

    @Override
    public Meta.Signature describe(String schema, String sql) throws SQLException {
        Query description = new StreamedQuery(
                this, new Call(Call.Action.DESCRIBE, id, 0, new QueryRequest(schema, sql, List.of(), 0, 0)));
        try {
            Meta.Signature signature = description.start();
            Chunk unused = description.next();
            return signature;
        } finally {
            description.close();
        }
    }

    @Override
    public Query query(QueryRequest request) {
        return new StreamedQuery(this, new Call(Call.Action.EXECUTE, id, statements.incrementAndGet(), request));
    }

    InputStream send(Call call) throws SQLException {
        int seconds = call.query() == null ? 0 : call.query().timeoutSeconds();
        // The server keeps the timeout; this one is for a server that has gone silent.
        int timeout = silenceMillis == 0 && seconds > 0 ? millis(seconds) + Transport.PATIENCE_MILLIS : silenceMillis;
        return reconnecting(() -> transport.post(Call.PATH, WireJson.write(call), timeout));
    }

    void cancel(int statement) throws SQLException {
        if (closed) {
            return;
        }
        byte[] call = WireJson.write(new Call(Call.Action.CANCEL, id, statement, null));
        try (InputStream answer = reconnecting(() -> transport.post(Call.PATH, call, Transport.PATIENCE_MILLIS))) {
            answer.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    SQLException lost(IOException cause) {
        return transport.lost(cause);
    }

    private static int millis(int seconds) {
        return (int) Math.min(TimeUnit.SECONDS.toMillis(seconds), Integer.MAX_VALUE / 2);
    }

    @Override
    public void limitSilence(int millis) {
        silenceMillis = Math.max(0, millis);
    }

    @Override
    public void close() {
        closed = true;
        try {
            ask(
                    Transport.PATIENCE_MILLIS,
                    (service, connection) -> service.apply(new Service.CloseConnectionRequest(connection)));
        } catch (SQLException e) {
            // A server that cannot be told expires the connection by itself.
        }
    }
}
