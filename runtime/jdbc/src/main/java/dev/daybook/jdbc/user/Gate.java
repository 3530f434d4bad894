package dev.daybook.jdbc.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybook.jdbc.meta.Caller;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks passwords against the users of this moment. Each is hashed slowly once, and quickly after that. */
public final class Gate {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int MOST_WAITING = 32;
    private static final int REMEMBERED = 10_000;

    private final UserFile file;
    private final @Nullable User visitor;
    private final PasswordHash decoy = PasswordHash.decoy();
    private final HashFunction quickHash =
            Hashing.hmacSha256(PasswordHash.randomText().getBytes(UTF_8));
    private final Cache<PasswordHash, HashCode> verified =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();
    /** One slow hash at a time, so that wrong passwords take neither the cores nor the threads from queries. */
    private final Semaphore hashing = new Semaphore(1, true);

    /** A pool opens many connections at once, and they share one hash and one place in the queue. */
    private final Map<Attempt, Supplier<Boolean>> underWay = new ConcurrentHashMap<>();

    private record Attempt(String name, PasswordHash stored, HashCode quick) {}

    /** The extra admin is not stored, and takes the place of a stored user of that name. */
    public Gate(UserFile file, @Nullable Credentials extraAdmin) {
        this.file = file;
        if (extraAdmin == null) {
            visitor = null;
        } else {
            visitor = new User(extraAdmin.name(), PasswordHash.decoy(), true, List.of());
            verified.put(visitor.password(), quickHash.hashString(extraAdmin.password(), UTF_8));
        }
    }

    private Map<String, User> users() {
        Map<String, User> stored = file.read();
        return visitor == null
                ? stored
                : ImmutableMap.<String, User>builder()
                        .putAll(stored)
                        .put(visitor.name(), visitor)
                        .buildKeepingLast();
    }

    /** Each user as they are now; there are none while the file cannot be read. */
    public Map<String, Caller> callers() {
        try {
            return Maps.transformValues(users(), User::asCaller);
        } catch (DaybookException e) {
            return Map.of();
        }
    }

    /** An unknown name takes as long as a wrong password, and gets the same answer. */
    public Optional<Caller> admit(Credentials credentials) {
        User user = users().get(credentials.name());
        PasswordHash stored = user == null ? decoy : user.password();
        HashCode quick = quickHash.hashString(credentials.password(), UTF_8);
        boolean right = quick.equals(verified.getIfPresent(stored))
                || verifyOnce(new Attempt(credentials.name(), stored, quick), credentials.password());
        return right && user != null ? Optional.of(user.asCaller()) : Optional.empty();
    }

    private boolean verifyOnce(Attempt attempt, String password) {
        Supplier<Boolean> check = underWay.computeIfAbsent(
                attempt, first -> Suppliers.memoize(() -> verify(first.stored(), password, first.quick())));
        try {
            return check.get();
        } finally {
            underWay.remove(attempt, check);
        }
    }

    private boolean verify(PasswordHash stored, String password, HashCode quick) {
        if (hashing.getQueueLength() >= MOST_WAITING
                || !Uninterruptibles.tryAcquireUninterruptibly(hashing, PATIENCE)) {
            throw Fault.of(ErrorCode.LIMIT_EXCEEDED, "the server is busy checking passwords; try again")
                    .toException();
        }
        try {
            boolean right = stored.matches(password);
            if (right) {
                verified.put(stored, quick);
            }
            return right;
        } finally {
            hashing.release();
        }
    }
}
