package dev.daybook.jdbc.server;

import com.google.common.io.ByteStreams;
import dev.daybook.driver.client.UncheckedSqlException;
import dev.daybook.driver.wire.Call;
import dev.daybook.jdbc.meta.Caller;
import dev.daybook.jdbc.meta.Sessions;
import dev.daybook.jdbc.meta.SqlFaults;
import dev.daybook.jdbc.meta.WorkspaceMeta;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.jdbc.user.Gate;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Checks a request's password and size, passes it on, and turns whatever goes wrong into a coded error. */
final class RequestHandler extends Handler.Abstract {
    private static final int MOST_REQUEST_BYTES = 4 << 20;

    private final Gate gate;
    private final Sessions sessions;
    private final Consumer<Throwable> log;

    RequestHandler(Gate gate, Sessions sessions, Consumer<Throwable> log) {
        this.gate = gate;
        this.sessions = sessions;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        // The deadline and the client decide how long a query may be silent.
        request.addIdleTimeoutListener(timeout -> false);
        try {
            answer(request, response);
            callback.succeeded();
        } catch (IOException e) {
            callback.failed(e);
        }
        return true;
    }

    private void answer(Request request, Response response) throws IOException {
        Serialization serialization = Serialization.JSON;
        try {
            Optional<Caller> caller = Credentials.ofBasic(request.getHeaders().get(HttpHeader.AUTHORIZATION))
                    .flatMap(gate::admit);
            if (caller.isEmpty()) {
                refuse(response);
                return;
            }
            InputStream content = Content.Source.asInputStream(request);
            byte[] body = content.readNBytes(MOST_REQUEST_BYTES + 1);
            serialization = Serialization.of(body);
            if (body.length > MOST_REQUEST_BYTES) {
                discard(content);
                throw Fault.of(ErrorCode.LIMIT_EXCEEDED, "a request may have at most 4 MB")
                        .toException();
            } else if (!HttpMethod.POST.is(request.getMethod())) {
                throw Serialization.malformed();
            } else if (Call.PATH.equals(request.getHttpURI().getPath())) {
                new ColumnarAnswer(sessions, caller.get(), response, this::report).send(body);
            } else {
                send(response, serialization, serialization.answer(body, new WorkspaceMeta(sessions, caller.get())));
            }
        } catch (RuntimeException | Error e) {
            // Avatica's clients read the body of no other failing status.
            response.setStatus(HttpStatus.INTERNAL_SERVER_ERROR_500);
            send(response, serialization, serialization.error(report(e)));
        }
    }

    private static void refuse(Response response) throws IOException {
        response.setStatus(HttpStatus.UNAUTHORIZED_401);
        response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Daybook\", charset=\"UTF-8\"");
        Fault fault = Fault.of(ErrorCode.AUTHENTICATION_FAILED, "the user name or the password is wrong");
        send(response, Serialization.JSON, Serialization.JSON.error(SqlFaults.of(fault.toException())));
    }

    /** A client that is still sending would see a broken socket, and not the answer. */
    private static void discard(InputStream content) throws IOException {
        ByteStreams.exhaust(ByteStreams.limit(content, 16L * MOST_REQUEST_BYTES));
    }

    private SQLException report(Throwable thrown) {
        boolean expected = thrown instanceof UncheckedSqlException
                || (thrown instanceof DaybookException known && known.code() != ErrorCode.INTERNAL);
        if (!expected) {
            log.accept(thrown);
        }
        return SqlFaults.of(thrown);
    }

    private static void send(Response response, Serialization serialization, byte[] body) throws IOException {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, serialization.contentType());
        Content.Sink.write(response, true, ByteBuffer.wrap(body));
    }
}
