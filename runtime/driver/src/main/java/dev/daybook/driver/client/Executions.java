package dev.daybook.driver.client;

import dev.daybook.driver.column.Chunk;
import dev.daybook.driver.column.Chunks;
import dev.daybook.driver.column.Parameter;
import dev.daybook.driver.wire.QueryRequest;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** The executions of one statement, of which the latest can be cancelled from any thread. */
final class Executions {
    /** Avatica keeps a timeout as milliseconds in an int, where a longer one would wrap round to a short one. */
    static final int LONGEST_TIMEOUT_SECONDS = Integer.MAX_VALUE / 1_000;

    private final Link link;
    private volatile Link.@Nullable Query latest;
    private volatile @Nullable ChunkResultSet result;

    Executions(Link link) {
        this.link = link;
    }

    /** Waits for the first rows, so that a query's fault is thrown by its execution where it can be. */
    ChunkResultSet start(AvaticaStatement statement, String schema, String sql, List<Parameter> parameters)
            throws SQLException {
        if (result != null) {
            result.replace();
        }
        Link.Query query = link.query(
                new QueryRequest(schema, sql, parameters, statement.getLargeMaxRows(), statement.getQueryTimeout()));
        latest = query;
        try {
            Meta.Signature signature = query.start();
            result = new ChunkResultSet(statement, signature, new Begun(query));
        } catch (SQLException | RuntimeException e) {
            query.close();
            throw e;
        }
        result.execute();
        return result;
    }

    void cancel() throws SQLException {
        ChunkResultSet open = result;
        if (open != null) {
            open.cancel();
        }
        Link.Query query = latest;
        if (query != null) {
            query.cancel();
        }
    }

    void close() {
        Link.Query query = latest;
        if (query != null) {
            query.close();
        }
    }

    /** A query whose first chunk has been read. */
    private static final class Begun implements Chunks {
        private final Chunks rest;
        private @Nullable Chunk first;

        Begun(Chunks chunks) throws SQLException {
            this.rest = chunks;
            this.first = chunks.next();
        }

        @Override
        public @Nullable Chunk next() throws SQLException {
            Chunk chunk = first == null ? rest.next() : first;
            first = null;
            return chunk;
        }

        @Override
        public void close() {
            rest.close();
        }
    }
}
