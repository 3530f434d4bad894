package dev.daybook.jdbc.meta;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybook.driver.client.UncheckedSqlException;
import dev.daybook.driver.column.Parameter;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.sql.Access;
import dev.daybook.sql.PreparedQuery;
import dev.daybook.sql.QueryResult;
import dev.daybook.sql.SqlService;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** One user's connection. A statement's id means something only here, so no other connection can name it. */
public final class ClientSession {
    private static final int REMEMBERED = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SqlService service;
    private final Limits limits;
    private final Semaphore querySlots;
    private final Map<Integer, OpenStatement> statements = new ConcurrentHashMap<>();
    private final Map<Integer, GuardedQuery> queries = new ConcurrentHashMap<>();
    private final Cache<Text, PreparedQuery> prepared =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).softValues().build();
    /** A cancellation can overtake its query. */
    private final Queue<Integer> cancelled = Queues.synchronizedQueue(EvictingQueue.create(REMEMBERED));

    private final ConnectionPropertiesImpl properties =
            new ConnectionPropertiesImpl(true, true, Connection.TRANSACTION_NONE, null, SqlService.DEFAULT_SCHEMA);
    private volatile long lastUsed = System.nanoTime();
    private volatile boolean closed;

    /** Access is part of it, so that a statement is checked again when its user's grants change. */
    private record Text(String sql, String schema, Access access) {}

    /** What an Avatica client's statement holds between its requests. */
    static final class OpenStatement {
        /** Null unless it was prepared. */
        final @Nullable QueryRequest query;

        volatile @Nullable RowFrames result;

        private OpenStatement(@Nullable QueryRequest query) {
            this.query = query;
        }
    }

    ClientSession(SqlService service, Limits limits, Semaphore querySlots) {
        this.service = service;
        this.limits = limits;
        this.querySlots = querySlots;
    }

    public Meta.Signature describe(Caller caller, String schema, String sql) {
        PreparedQuery query = service.prepare(sql, schema, caller.access());
        prepared.put(new Text(sql, schema, caller.access()), query);
        return JdbcType.signature(query.columns(), query.parameters());
    }

    /** Starts a query as the statement with this id, in place of any that it was running. */
    public GuardedQuery execute(Caller caller, int statement, QueryRequest request) {
        stop(statement);
        // A query that was just stopped takes a moment to give its place up.
        if (!Uninterruptibles.tryAcquireUninterruptibly(querySlots, Duration.ofSeconds(1))) {
            throw Limits.exceeded(limits.queries(), "open results", "Close some, or raise its --max-queries.");
        }
        GuardedQuery query = new GuardedQuery(caller, limits, request, ended -> {
            touch();
            queries.remove(statement, ended);
            querySlots.release();
        });
        queries.put(statement, query);
        if (closed || cancelled.contains(statement)) {
            query.cancel();
        }
        query.start(() -> start(caller, request));
        return query;
    }

    private QueryResult start(Caller caller, QueryRequest request) {
        PreparedQuery known = prepared.getIfPresent(new Text(request.sql(), request.schema(), caller.access()));
        return known != null
                ? known.execute(values(request))
                : service.execute(request.sql(), request.schema(), caller.access(), values(request));
    }

    private static List<@Nullable Object> values(QueryRequest request) {
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (Parameter parameter : request.parameters()) {
                values.add(parameter.value());
            }
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
        return values;
    }

    /** Stops the statement's query, now or as soon as it starts. The id is not to be used again. */
    public void cancel(int statement) {
        cancelled.add(statement);
        stop(statement);
    }

    private void stop(int statement) {
        GuardedQuery query = queries.get(statement);
        if (query != null) {
            query.cancel();
        }
    }

    synchronized int openStatement(@Nullable QueryRequest query) {
        if (statements.size() >= limits.statements()) {
            throw Limits.exceeded(limits.statements(), "open statements on a connection", "Close some.");
        }
        int id = newStatementId();
        statements.put(id, new OpenStatement(query));
        return id;
    }

    int newStatementId() {
        return RANDOM.ints(1, Integer.MAX_VALUE)
                .filter(id -> !statements.containsKey(id))
                .findFirst()
                .orElseThrow();
    }

    Optional<OpenStatement> statement(int id) {
        return Optional.ofNullable(statements.get(id));
    }

    void closeStatement(int id) {
        statements.remove(id);
        stop(id);
    }

    synchronized Meta.ConnectionProperties merge(Meta.ConnectionProperties changes) {
        return new ConnectionPropertiesImpl().merge(properties.merge(changes)).setDirty(false);
    }

    synchronized String schema() {
        return properties.getSchema();
    }

    void touch() {
        lastUsed = System.nanoTime();
    }

    boolean isIdle() {
        return queries.isEmpty()
                && Duration.ofNanos(System.nanoTime() - lastUsed).compareTo(limits.idle()) > 0;
    }

    List<GuardedQuery> queries() {
        return List.copyOf(queries.values());
    }

    void close() {
        closed = true;
        statements.clear();
        queries.values().forEach(query -> query.stop(ErrorCode.CANCELLED, "the query's connection was closed"));
    }
}
