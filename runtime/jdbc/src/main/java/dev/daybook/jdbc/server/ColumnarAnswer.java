package dev.daybook.jdbc.server;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.driver.wire.Call;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.driver.wire.WireEncoder;
import dev.daybook.driver.wire.WireFrame;
import dev.daybook.driver.wire.WireJson;
import dev.daybook.jdbc.meta.Caller;
import dev.daybook.jdbc.meta.Chunking;
import dev.daybook.jdbc.meta.ClientSession;
import dev.daybook.jdbc.meta.GuardedQuery;
import dev.daybook.jdbc.meta.Sessions;
import dev.daybook.jdbc.meta.Slices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Answers one call of the thin driver. A small result is one write; a large one goes as fast as it is read. */
final class ColumnarAnswer {
    private static final byte[] NOTHING = {};

    private static final Duration PULSE_PERIOD = Duration.ofSeconds(1);

    private final Sessions sessions;
    private final Caller caller;
    private final Response response;
    private final Function<Throwable, SQLException> report;
    private final List<WireFrame> unsent = new ArrayList<>();
    /** Held during a write, and for good after the last. */
    private final Semaphore writing = new Semaphore(1);

    ColumnarAnswer(Sessions sessions, Caller caller, Response response, Function<Throwable, SQLException> report) {
        this.sessions = sessions;
        this.caller = caller;
        this.response = response;
        this.report = report;
    }

    /** A fault is thrown if it comes before the signature, and is the answer's last frame otherwise. */
    void send(byte[] body) throws IOException {
        Call call = parse(body);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/octet-stream");
        ClientSession session = sessions.get(caller, call.connection());
        QueryRequest request = call.query();
        if (call.action() == Call.Action.CANCEL) {
            session.cancel(call.statement());
            add(WireFrame.Kind.END, NOTHING);
        } else if (request == null) {
            throw Serialization.malformed();
        } else if (call.action() == Call.Action.DESCRIBE) {
            add(WireFrame.Kind.SIGNATURE, WireJson.write(session.describe(caller, request.schema(), request.sql())));
            add(WireFrame.Kind.END, NOTHING);
        } else {
            stream(session.execute(caller, call.statement(), request));
        }
        flush(true);
    }

    private static Call parse(byte[] body) {
        try {
            return WireJson.read(body, Call.class);
        } catch (IOException e) {
            throw Serialization.malformed();
        }
    }

    /** Each chunk is held until the next is known, so that the last can say that it is. */
    private void stream(GuardedQuery query) throws IOException {
        byte[] held = null;
        Future<?> pulses = GuardedQuery.every(PULSE_PERIOD, () -> pulse(query));
        try {
            add(WireFrame.Kind.SIGNATURE, WireJson.write(query.signature()));
            Slices slices = new Slices(query);
            WireEncoder encoder = new WireEncoder();
            for (Batch batch = next(slices); batch != null; batch = next(slices)) {
                byte[] earlier = held;
                held = encoder.encode(Chunking.forWire(batch));
                if (earlier != null) {
                    add(WireFrame.Kind.ROWS, earlier);
                    flush(false);
                }
            }
            add(held == null ? WireFrame.Kind.END : WireFrame.Kind.LAST_ROWS, held == null ? NOTHING : held);
        } catch (RuntimeException | Error e) {
            add(WireFrame.Kind.ERROR, Serialization.JSON.error(report.apply(e)));
        } finally {
            pulses.cancel(false);
            query.cancel();
        }
    }

    /** Only a write shows that a client has gone, and a query may work for long before it has a row to send. */
    private void pulse(GuardedQuery query) {
        if (writing.tryAcquire()) {
            response.write(
                    false,
                    WireFrame.join(List.of(new WireFrame(WireFrame.Kind.PULSE, NOTHING))),
                    Callback.from(writing::release, gone -> {
                        writing.release();
                        query.cancel();
                    }));
        }
    }

    private static @Nullable Batch next(Slices slices) {
        return slices.next(Integer.MAX_VALUE, Slices.FRAME_BYTES);
    }

    private void add(WireFrame.Kind kind, byte[] payload) {
        unsent.add(new WireFrame(kind, payload));
    }

    private void flush(boolean last) throws IOException {
        ByteBuffer frames = WireFrame.join(unsent);
        unsent.clear();
        writing.acquireUninterruptibly();
        try {
            Content.Sink.write(response, last, frames);
        } finally {
            if (!last) {
                writing.release();
            }
        }
    }
}
