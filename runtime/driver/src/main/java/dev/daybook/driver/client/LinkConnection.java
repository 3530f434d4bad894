package dev.daybook.driver.client;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.driver.column.SqlStates;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.InternalProperty;
import org.apache.calcite.avatica.util.Casing;
import org.jspecify.annotations.Nullable;

/** A connection of either driver. Its settings stay on this side, and travel with each query. */
public final class LinkConnection extends AvaticaConnection {
    private static final String DEFAULT_SCHEMA = "datasets";

    private final Link link;
    private final Properties clientInfo = new Properties();
    private volatile String schema;

    private LinkConnection(Link link, String url, Properties info, String schema) {
        super(new LinkFactory.Template(link), new LinkFactory(), url, info);
        this.link = link;
        this.schema = schema;
        properties.put(InternalProperty.CASE_SENSITIVE, false);
        properties.put(InternalProperty.UNQUOTED_CASING, Casing.UNCHANGED);
    }

    /** Checks the link first, so that a wrong password shows at once. A null schema is the default one. */
    public static Connection open(Link link, String url, String user, @Nullable String schema) throws SQLException {
        link.check(DriverManager.getLoginTimeout());
        // Avatica gets none of the caller's properties, some of which would name classes to it.
        Properties info = new Properties();
        info.setProperty("user", user);
        return new LinkConnection(link, url, info, requireNonNullElse(schema, DEFAULT_SCHEMA));
    }

    Link link() {
        return link;
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlStates.fault(SqlStates.NO_CONNECTION, "INVALID_CALL", "the connection is closed");
        }
    }

    @Override
    public AvaticaStatement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkOpen();
        return new LinkStatement(this, null);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkOpen();
        String current = schema;
        return new LinkPreparedStatement(this, current, sql, link.describe(current, sql));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return schema;
    }

    @Override
    public void setSchema(@Nullable String name) throws SQLException {
        checkOpen();
        schema = requireNonNullElse(name, DEFAULT_SCHEMA);
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) {
        clientInfo.compute(name, (key, old) -> value);
    }

    @Override
    public void setClientInfo(Properties all) {
        clientInfo.clear();
        clientInfo.putAll(all);
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        checkOpen();
        return (Properties) clientInfo.clone();
    }

    @Override
    public boolean isValid(int timeoutSeconds) throws SQLException {
        if (!super.isValid(timeoutSeconds)) {
            return false;
        }
        try {
            link.check(timeoutSeconds);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    public void setNetworkTimeout(Executor executor, int millis) throws SQLException {
        super.setNetworkTimeout(executor, millis);
        link.limitSilence(millis);
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        if (!isClosed()) {
            super.close();
            // Pools abort the connections of a server that has gone silent, and must not wait for it.
            executor.execute(this::release);
        }
    }

    @Override
    public void close() throws SQLException {
        if (!isClosed()) {
            super.close();
            release();
        }
    }

    private void release() {
        // The link goes first: that stops the queries for which other threads may be waiting.
        link.close();
        for (Statement statement : statementMap.values()) {
            try {
                statement.close();
            } catch (SQLException e) {
                // The others must still be closed, and the link has stopped this one's work.
            }
        }
    }
}
