package dev.daybook.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The record of a run that is under way, and the locks that it holds until this is closed. */
public final class RunJournal implements AutoCloseable {
    private final StateFolder folder;
    private final String runId;
    private final List<Locks.Held> locks = new ArrayList<>();
    private final CompletableFuture<List<RunDetails.Written>> begun;

    /** Takes the locks at once, and writes the record in the background. */
    RunJournal(StateFolder folder, RunRecord run, Supplier<RunDetails> details) {
        this.folder = folder;
        this.runId = run.id();
        try {
            folder.create();
            locks.add(Locks.turn(folder, run.project(), run.period()).orElseThrow(() -> conflict(run)));
            locks.add(Locks.running(folder, runId));
        } catch (IOException e) {
            begun = CompletableFuture.failedFuture(Transaction.failure(e));
            return;
        }
        begun = CompletableFuture.supplyAsync(() -> begin(run, details.get()), DeepThreads::start);
    }

    private static DaybookException conflict(RunRecord run) {
        return Fault.of(
                        ErrorCode.RUN_CONFLICT,
                        "project \"" + run.project() + "\" is already running"
                                + (run.period() == null ? "" : " for " + run.period()))
                .withHint("Wait for that run to end; \"daybook runs\" shows it.")
                .toException();
    }

    private List<RunDetails.Written> begin(RunRecord run, RunDetails details) {
        return Transaction.write(folder, transaction -> {
            List<RunDetails.Written> abandoned = new ArrayList<>();
            for (RunRecord earlier : RunTables.select(transaction, folder, "status = 'running'")) {
                if (earlier.status() == RunRecord.Status.KILLED) {
                    abandoned.addAll(
                            RunTables.details(transaction, earlier.id()).outputs());
                    end(transaction, earlier.id(), RunRecord.Status.KILLED, null);
                }
            }
            RunTables.insert(transaction, run, details);
            return abandoned;
        });
    }

    /**
     * Waits until the run is on record, and returns the outputs of the runs that were found killed.
     *
     * @throws DaybookException if it cannot be recorded
     */
    public List<RunDetails.Written> awaitRecord() {
        try {
            return begun.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    /**
     * Completes the record, and removes the run's files that were not registered.
     *
     * @param rows of each published output, by operation
     * @param error null if the run succeeded
     */
    public void end(Map<Integer, Long> rows, @Nullable String error) {
        awaitRecord();
        Transaction.write(folder, transaction -> {
            for (Map.Entry<Integer, Long> output : rows.entrySet()) {
                RunTables.published(transaction, runId, output.getKey(), output.getValue(), null);
            }
            end(transaction, runId, error == null ? RunRecord.Status.SUCCEEDED : RunRecord.Status.FAILED, error);
            return rows;
        });
    }

    private void end(Transaction transaction, String id, RunRecord.Status status, @Nullable String error)
            throws SQLException, IOException {
        for (int operation : RunTables.unregistered(transaction, id)) {
            Files.deleteIfExists(folder.workspace().resolve(Slice.file(id, operation)));
        }
        RunTables.end(transaction, id, status, error);
    }

    @Override
    public void close() {
        begun.exceptionally(failure -> List.of()).join();
        locks.forEach(Locks.Held::close);
    }
}
