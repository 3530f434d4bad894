package dev.daybook.jdbc.meta;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.driver.client.UncheckedSqlException;
import dev.daybook.driver.column.SqlStates;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import dev.daybook.sql.Access;
import dev.daybook.sql.QueryResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A query under its limits. Any thread may stop it, and it lets go of what it holds however it ends. */
public final class GuardedQuery {
    private static final long CHECK_MILLIS = 50;
    private static final ScheduledThreadPoolExecutor CLOCK = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("daybook-clock")
                    .build());

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
    }

    private final Caller caller;
    private final Limits limits;
    private final Duration timeout;
    private final Consumer<GuardedQuery> onEnd;
    private final Stopwatch age = Stopwatch.createStarted();
    /** Runs while the reader is waiting for the engine, which is from the start until it has a result. */
    private final Stopwatch waited = Stopwatch.createStarted();

    private Duration lastRead = Duration.ZERO;
    private long rowsLeft;
    private List<Column> columns = List.of();
    private @Nullable QueryResult result;
    private @Nullable Future<?> checks;
    private @Nullable RuntimeException failure;
    private boolean ended;

    GuardedQuery(Caller caller, Limits limits, QueryRequest request, Consumer<GuardedQuery> onEnd) {
        this.caller = caller;
        this.limits = limits;
        this.timeout = Duration.ofSeconds(Math.max(0, request.timeoutSeconds()));
        this.rowsLeft = request.maxRows() > 0 ? request.maxRows() : Long.MAX_VALUE;
        this.onEnd = onEnd;
    }

    /** The work must not wait, since one thread does it for all queries. */
    public static Future<?> every(Duration period, Runnable work) {
        Runnable unfailing = () -> {
            try {
                work.run();
            } catch (OutOfMemoryError e) {
                // A query has filled the heap for now. To throw would cancel every later turn.
            } catch (RuntimeException e) {
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            }
        };
        return CLOCK.scheduleWithFixedDelay(unfailing, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    void start(Supplier<QueryResult> execution) {
        if (!timeout.isZero() || !limits.equals(Limits.NONE)) {
            synchronized (this) {
                checks = every(Duration.ofMillis(CHECK_MILLIS), this::check);
            }
        }
        boolean started = false;
        try {
            throwIfStopped();
            QueryResult begun = execution.get();
            synchronized (this) {
                result = begun;
                columns = begun.columns();
            }
            started = true;
        } finally {
            stopWaiting(!started);
        }
        throwIfStopped();
    }

    /** Stops it if its user has, since it began, been given another password or lost a grant. */
    void holdTo(Caller now) {
        Access then = caller.access();
        if (!now.passwordId().equals(caller.passwordId())) {
            stop(ErrorCode.CANCELLED, "the query was stopped because its user's password was changed");
        } else if (!now.access().admin()
                && (then.admin() || !now.access().datasets().containsAll(then.datasets()))) {
            stop(ErrorCode.CANCELLED, "the query was stopped because its user lost a grant");
        }
    }

    synchronized List<Column> columns() {
        return columns;
    }

    public Meta.Signature signature() {
        return JdbcType.signature(columns(), List.of());
    }

    /** Waits for the next rows, of which there is at least one; null after the last. For one thread at a time. */
    public @Nullable Batch next() {
        QueryResult running;
        synchronized (this) {
            throwIfStopped();
            if (ended) {
                return null;
            }
            running = requireNonNull(result);
            waited.start();
        }
        Batch batch = null;
        try {
            batch = nextWithinLimit(running);
            return batch;
        } catch (RuntimeException | Error e) {
            // If it was stopped, the reason for that is the better one.
            stop(e instanceof RuntimeException fault ? fault : new UncheckedSqlException(SqlFaults.of(e)));
            throwIfStopped();
            throw e;
        } finally {
            stopWaiting(batch == null || rowsLeft == 0);
        }
    }

    private @Nullable Batch nextWithinLimit(QueryResult running) {
        Batch batch = running.next();
        while (batch != null && batch.size() == 0) {
            batch = running.next();
        }
        if (batch != null && batch.size() > rowsLeft) {
            batch = batch.take(IntStream.range(0, (int) rowsLeft).toArray());
        }
        rowsLeft -= batch == null ? 0 : batch.size();
        return batch;
    }

    /** A call of this counts as reading. */
    synchronized void throwIfStopped() {
        lastRead = age.elapsed();
        if (failure != null) {
            throw failure;
        }
    }

    private void stopWaiting(boolean finished) {
        synchronized (this) {
            waited.stop();
            lastRead = age.elapsed();
            if (!finished && failure == null) {
                return;
            }
            ended = true;
        }
        release();
    }

    public void cancel() {
        stop(new UncheckedSqlException(SqlStates.cancelled()));
    }

    void stop(ErrorCode code, String reason) {
        stop(Fault.of(code, reason).toException());
    }

    private void stop(RuntimeException reason) {
        QueryResult awaited;
        synchronized (this) {
            if (ended || failure != null) {
                return;
            }
            failure = reason;
            // A reader that is waiting releases the query when it wakes.
            ended = !waited.isRunning();
            awaited = result;
            if (!ended) {
                if (awaited != null) {
                    awaited.cancel();
                }
                return;
            }
        }
        release();
    }

    private void release() {
        QueryResult held;
        synchronized (this) {
            held = result;
            result = null;
            if (checks != null) {
                checks.cancel(false);
            }
        }
        try {
            if (held != null) {
                held.close();
            }
        } finally {
            onEnd.accept(this);
        }
    }

    private void check() {
        overdue().ifPresent(reason -> stop(ErrorCode.TIMEOUT, reason));
    }

    private synchronized Optional<String> overdue() {
        if (!timeout.isZero() && waited.elapsed().compareTo(timeout) > 0) {
            return Optional.of("the query passed its timeout of " + timeout.toSeconds() + " s");
        } else if (age.elapsed().compareTo(limits.deadline()) > 0) {
            return Optional.of("the query passed the server's deadline of "
                    + limits.deadline().toSeconds() + " s");
        } else if (!waited.isRunning() && age.elapsed().minus(lastRead).compareTo(limits.idle()) > 0) {
            return Optional.of("the server gave up the result, which had not been read for "
                    + limits.idle().toSeconds() + " s");
        }
        return Optional.empty();
    }
}
