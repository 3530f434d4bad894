package dev.daybook.jdbc.user;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.daybook.sql.Access;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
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

    /** Each user's access; nobody has any while the file cannot be read. */
    public Map<String, Access> access() {
        try {
            return Maps.transformValues(users(), User::access);
        } catch (DaybookException e) {
            return Map.of();
        }
    }

    /** An unknown name takes as long as a wrong password, and gets the same answer. */
    public Optional<Caller> admit(Credentials credentials) {
        User user = users().get(credentials.name());
        PasswordHash stored = user == null ? decoy : user.password();
        HashCode quick = quickHash.hashString(credentials.password(), UTF_8);
        boolean right = quick.equals(verified.getIfPresent(stored)) || verify(stored, credentials.password(), quick);
        return right && user != null ? Optional.of(new Caller(user.name(), user.access())) : Optional.empty();
    }

    private boolean verify(PasswordHash stored, String password, HashCode quick) {
        if (hashing.getQueueLength() >= MOST_WAITING
                || !Uninterruptibles.tryAcquireUninterruptibly(hashing, PATIENCE)) {
            throw Fault.of(ErrorCode.LIMIT_EXCEEDED, "the server is busy checking passwords; try again")
                    .toException();
        }
        try {
            // A pool opens several connections at once, and only the first need wait for the hash.
            boolean right = quick.equals(verified.getIfPresent(stored)) || stored.matches(password);
            if (right) {
                verified.put(stored, quick);
            }
            return right;
        } finally {
            hashing.release();
        }
    }
}
