package dev.daybook.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import dev.daybook.source.RealPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Locks between processes: single bytes of one empty file, which the system frees when a process dies. Closing any
 * channel to a file drops all of a process's locks on it, so they share one channel, open while any is held.
 */
final class Locks {
    private static final long RUNS = 1L << 61;
    private static final long TURNS = 1L << 62;
    private static final Map<Path, Locks> OPEN = new HashMap<>();

    private final Path file;
    private final FileChannel channel;
    private final Map<Long, FileLock> locks = new HashMap<>();
    private final Multiset<Long> holders = HashMultiset.create();

    /** A lock that is held. Closing it twice is harmless. */
    interface Held extends AutoCloseable {
        @Override
        void close();
    }

    private Locks(Path file) throws IOException {
        this.file = file;
        this.channel = Files.exists(file) && !Files.isWritable(file)
                ? FileChannel.open(file)
                : FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    /** Marks a reader of the catalog as it stood after so many vacuums. */
    static Held reading(StateFolder folder, long vacuums) throws IOException {
        return acquire(folder, vacuums, true)
                .orElseThrow(() -> new IOException("its lock file is held by another program"));
    }

    /** Whether anyone still reads the catalog as it stood before that many vacuums. */
    static synchronized boolean isReadBefore(StateFolder folder, long vacuums) throws IOException {
        Locks open = open(folder);
        try {
            if (open.holders.stream().anyMatch(position -> position < vacuums)) {
                return true;
            }
            try (FileLock earlier = open.writable().tryLock(0, vacuums, false)) {
                return earlier == null;
            }
        } finally {
            open.closeIfIdle();
        }
    }

    /** Empty if another run of the project and period is under way. */
    static Optional<Held> turn(StateFolder folder, String project, @Nullable String period) throws IOException {
        return acquire(folder, TURNS + hash(project + "\n" + Strings.nullToEmpty(period)), false);
    }

    /** Marks a run as alive. */
    static Held running(StateFolder folder, String runId) throws IOException {
        return acquire(folder, RUNS + hash(runId), false)
                .orElseThrow(() -> new IOException("its lock file is held by another program"));
    }

    static synchronized boolean isRunning(StateFolder folder, String runId) throws IOException {
        Optional<Held> probe = acquire(folder, RUNS + hash(runId), true);
        probe.ifPresent(Held::close);
        return probe.isEmpty();
    }

    private static long hash(String key) {
        return Hashing.farmHashFingerprint64().hashBytes(key.getBytes(UTF_8)).asLong() >>> 4;
    }

    private static synchronized Optional<Held> acquire(StateFolder folder, long position, boolean shared)
            throws IOException {
        Locks open = open(folder);
        try {
            FileLock lock = open.locks.get(position);
            if (lock != null && !(shared && lock.isShared())) {
                return Optional.empty();
            }
            lock = lock != null ? lock : (shared ? open.channel : open.writable()).tryLock(position, 1, shared);
            if (lock == null) {
                return Optional.empty();
            }
            open.locks.put(position, lock);
            open.holders.add(position);
            AtomicBoolean held = new AtomicBoolean(true);
            return Optional.of(() -> {
                if (held.getAndSet(false)) {
                    release(open, position);
                }
            });
        } finally {
            open.closeIfIdle();
        }
    }

    private static synchronized void release(Locks open, long position) {
        try {
            if (open.holders.remove(position, 1) == 1) {
                requireNonNull(open.locks.remove(position)).release();
            }
            open.closeIfIdle();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Locks open(StateFolder folder) throws IOException {
        Path file = RealPaths.of(folder.locks());
        Locks open = OPEN.get(file);
        if (open == null) {
            open = new Locks(file);
            OPEN.put(file, open);
        }
        return open;
    }

    private FileChannel writable() throws IOException {
        if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        return channel;
    }

    private void closeIfIdle() throws IOException {
        if (holders.isEmpty()) {
            OPEN.remove(file);
            channel.close();
        }
    }
}
