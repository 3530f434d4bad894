package dev.daybook.driver.http;

import dev.daybook.driver.client.Link;
import dev.daybook.driver.column.Chunk;
import dev.daybook.driver.column.SqlStates;
import dev.daybook.driver.wire.Call;
import dev.daybook.driver.wire.WireDecoder;
import dev.daybook.driver.wire.WireFrame;
import dev.daybook.driver.wire.WireJson;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A query whose rows arrive in one answer. The socket's buffers are the read-ahead, and hold the server back. */
final class StreamedQuery implements Link.Query {
    private final HttpLink link;
    private final Call call;
    private volatile DataInputStream answer = new DataInputStream(InputStream.nullInputStream());
    /** Whether the server has nothing left to stop. */
    private volatile boolean ended;

    private @Nullable SQLException failure;

    StreamedQuery(HttpLink link, Call call) {
        this.link = link;
        this.call = call;
    }

    @Override
    public Meta.Signature start() throws SQLException {
        try {
            answer = new DataInputStream(link.send(call));
            return WireJson.read(WireFrame.read(answer).payload(), Meta.Signature.class);
        } catch (SQLException e) {
            ended = true;
            throw e;
        } catch (IOException e) {
            throw link.lost(e);
        }
    }

    @Override
    public @Nullable Chunk next() throws SQLException {
        // In this order: another thread that closes the query sets the failure first.
        boolean over = ended;
        if (failure != null) {
            throw failure;
        } else if (over) {
            return null;
        }
        try {
            WireFrame frame = WireFrame.read(answer);
            if (frame.kind() != WireFrame.Kind.ROWS) {
                ended = true;
                // A socket is used again only if its answer was read to the end.
                answer.transferTo(OutputStream.nullOutputStream());
            }
            return switch (frame.kind()) {
                case ROWS, LAST_ROWS -> WireDecoder.decode(frame.payload());
                case END -> null;
                case ERROR -> {
                    failure = WireJson.readError(frame.payload());
                    throw failure;
                }
                case SIGNATURE, PULSE -> throw new IOException("the answer has a frame out of place");
            };
        } catch (IOException e) {
            failure = link.lost(e);
            throw failure;
        }
    }

    @Override
    public void cancel() throws SQLException {
        if (!ended) {
            link.cancel(call.statement());
        }
    }

    @Override
    public void close() {
        InputStream unread = answer;
        try (unread) {
            // The server would notice the closed socket only when it next had rows to send.
            cancel();
        } catch (IOException | SQLException e) {
            // A server that cannot be told stops the query at its deadline.
        }
        if (!ended) {
            failure = SqlStates.cancelled();
            ended = true;
        }
    }
}
