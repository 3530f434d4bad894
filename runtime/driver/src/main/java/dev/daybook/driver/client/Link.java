package dev.daybook.driver.client;

import dev.daybook.driver.column.Chunks;
import dev.daybook.driver.wire.QueryRequest;
import java.sql.SQLException;
import java.util.function.BiFunction;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.Service;

/** One connection's way to a workspace, in this process or on a server. It is safe for many threads. */
public interface Link {
    /** Makes a request of Avatica's protocol, given the service and the id of the connection. */
    <T> T call(BiFunction<Service, String, T> request) throws SQLException;

    /** Throws unless the workspace answers within the time; zero is no limit. */
    void check(int timeoutSeconds) throws SQLException;

    /** Checks a statement, and gives its columns and parameters. */
    Meta.Signature describe(String schema, String sql) throws SQLException;

    /** A query that has not started yet, so that it can be cancelled while it starts. */
    Query query(QueryRequest request);

    /** Gives up on a network that is silent for this long; zero is no limit. */
    default void limitSilence(int millis) {}

    void close();

    /** One execution of a statement. */
    interface Query extends Chunks {
        Meta.Signature start() throws SQLException;

        /** Stops the work, from any thread. */
        void cancel() throws SQLException;
    }
}
