package dev.daybook.catalog;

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
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The record of a run that is under way, and the locks that it holds until this is closed. */
public final class RunJournal implements AutoCloseable {
    private final StateFolder folder;
    private final String runId;
    private final List<Locks.Held> locks = new ArrayList<>();
    private final CompletableFuture<RunRecord> begun;

    /** Takes the locks at once, and writes the record in the background. */
    RunJournal(StateFolder folder, RunRecord run, Supplier<RunDetails> details, Consumer<RunDetails.Written> litter) {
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
        begun = CompletableFuture.supplyAsync(() -> begin(run, details.get(), litter), DeepThreads::start);
    }

    private static DaybookException conflict(RunRecord run) {
        return Fault.of(
                        ErrorCode.RUN_CONFLICT,
                        "project \"" + run.project() + "\" is already running"
                                + (run.period() == null ? "" : " for " + run.period()))
                .withHint("Wait for that run to end; \"daybook runs\" shows it.")
                .toException();
    }

    private RunRecord begin(RunRecord run, RunDetails details, Consumer<RunDetails.Written> litter) {
        return Transaction.write(folder, transaction -> {
            for (RunRecord earlier : killed(transaction, folder)) {
                // It is marked only once its litter is gone, since this run may be killed too.
                RunTables.details(transaction, earlier.id()).outputs().forEach(litter);
                end(transaction, earlier.id(), RunRecord.Status.KILLED, null);
            }
            RunTables.insert(transaction, run, details);
            return run;
        });
    }

    /** The killed runs that no later one has cleared up after. */
    static List<RunRecord> killed(Transaction transaction, StateFolder folder) throws SQLException, IOException {
        return RunTables.select(transaction, folder, "status = 'running'").stream()
                .filter(run -> run.status() == RunRecord.Status.KILLED)
                .toList();
    }

    /**
     * Waits until the run is on record.
     *
     * @throws DaybookException if it cannot be recorded
     */
    public void awaitRecord() {
        DeepThreads.await(begun);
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
            if (Files.deleteIfExists(folder.workspace().resolve(Slice.file(id, operation)))) {
                StateFolder.sync(folder.data());
            }
        }
        RunTables.end(transaction, id, status, error);
    }

    @Override
    public void close() {
        begun.handle((run, failure) -> true).join();
        locks.forEach(Locks.Held::close);
    }
}
