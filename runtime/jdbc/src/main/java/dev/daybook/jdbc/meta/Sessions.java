package dev.daybook.jdbc.meta;

import com.google.common.collect.Maps;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.sql.SqlService;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The open connections to a workspace. Each is known by its user and its id, so an id is of no use to another user. */
public final class Sessions implements AutoCloseable {
    private static final int LONGEST_ID = 128;
    private static final Duration SWEEP_PERIOD = Duration.ofMillis(250);

    private final SqlService service;
    private final Limits limits;
    private final Semaphore querySlots;
    private final Map<Key, ClientSession> open = new ConcurrentHashMap<>();
    private @Nullable Future<?> sweeps;

    private record Key(String user, String id) {}

    public Sessions(SqlService service, Limits limits) {
        this.service = service;
        this.limits = limits;
        this.querySlots = new Semaphore(limits.queries());
    }

    SqlService service() {
        return service;
    }

    /** Opens a connection, unless it is open. */
    public synchronized ClientSession open(Caller caller, @Nullable String id) {
        if (id == null || id.length() > LONGEST_ID) {
            throw Fault.of(ErrorCode.INVALID_CALL, "a connection needs an id of at most " + LONGEST_ID + " characters")
                    .toException();
        }
        Key key = new Key(caller.name(), id);
        if (!open.containsKey(key) && open.size() >= limits.connections()) {
            throw Limits.exceeded(limits.connections(), "connections", "Close some, or raise its --max-connections.");
        }
        ClientSession session = open.computeIfAbsent(key, absent -> new ClientSession(service, limits, querySlots));
        session.touch();
        return session;
    }

    public ClientSession get(Caller caller, String id) {
        ClientSession session = open.get(new Key(caller.name(), id));
        if (session == null) {
            throw Fault.of(ErrorCode.CONNECTION_FAILED, "the connection has expired, or was never opened")
                    .toException();
        }
        session.touch();
        return session;
    }

    void close(Caller caller, String id) {
        close(new Key(caller.name(), id));
    }

    private void close(Key key) {
        ClientSession session = open.remove(key);
        if (session != null) {
            session.close();
        }
    }

    /** From now on, forgets idle connections, and holds the others to the password and the access that each user has. */
    public synchronized void watch(Supplier<Map<String, Caller>> users) {
        sweeps = GuardedQuery.every(SWEEP_PERIOD, () -> {
            // In this order, so that no connection or query is newer than the users that it is held to.
            Map<Key, List<GuardedQuery>> checked = new HashMap<>(Maps.transformValues(open, ClientSession::queries));
            Map<String, Caller> current = checked.isEmpty() ? Map.of() : users.get();
            checked.forEach((key, queries) -> {
                Caller user = current.get(key.user());
                ClientSession session = open.get(key);
                if (user == null || (session != null && session.isIdle())) {
                    close(key);
                } else {
                    queries.forEach(query -> query.holdTo(user));
                }
            });
        });
    }

    @Override
    public synchronized void close() {
        if (sweeps != null) {
            sweeps.cancel(false);
        }
        open.keySet().forEach(this::close);
    }
}
