package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.RunResult;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.catalog.Registration;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.RunJournal;
import dev.daybook.catalog.StateFolder;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.source.RealPaths;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps one run's record, and registers its slices: at once, or in a full refresh when the whole series is through. */
final class Recording implements Registrar, AutoCloseable {
    private final Path root;
    private final MetadataStore store;
    private final RunJournal journal;
    private final @Nullable List<Registry.Pending> heldBack;

    /** Throws {@code RUN_CONFLICT} if the project is already running for the period. */
    Recording(Path root, MetadataStore store, PlannedRun run, @Nullable List<Registry.Pending> heldBack) {
        this.root = root;
        this.store = store;
        this.heldBack = heldBack;
        this.journal = store.begin(run.record(), run::details, output -> clearLitter(root, output));
    }

    @Override
    public Optional<Path> fileOf(Registration planned) {
        return Optional.of(root.resolve(planned.slice().file()));
    }

    /** A catalog that is merely out of order does not stand in the way of a destination. */
    @Override
    public void beforePublishing() {
        try {
            journal.awaitRecord();
        } catch (DaybookException e) {
            if (e.code() != ErrorCode.CATALOG_FAILED) {
                throw e;
            }
        }
    }

    @Override
    public Optional<DatasetVersion> register(Registration registration, OwnedCopy file) {
        // Only the record lets a later run clear the file, should this one be killed.
        journal.awaitRecord();
        file.publish();
        if (heldBack != null) {
            heldBack.add(new Registry.Pending(registration, root));
            return Optional.empty();
        }
        return Optional.of(store.register(List.of(registration), false).get(0));
    }

    /** Returns the result, with a warning if it could not be recorded. */
    RunResult end(RunResult result, @Nullable DaybookException failure) {
        try {

            journal.end(
                    result.outputs().stream()
                            .collect(Collectors.toMap(RunResult.Output::operation, RunResult.Output::rows)),
                    failure == null ? null : failure.getMessage());
            return result;
        } catch (DaybookException e) {
            return e.code() == ErrorCode.CATALOG_TOO_NEW
                    ? result
                    : result.withWarning(
                            "the run is not recorded: " + e.faults().get(0).message());
        }
    }

    static void clearLitter(Path root, RunDetails.Written output) {
        try {
            if (output.dataset() != null) {
                StagedFile.clearLitter(new StateFolder(root).data());
            }
            if (output.destination() != null) {
                StagedFile.clearLitter(requireNonNull(
                        RealPaths.of(root.resolve(output.destination())).getParent()));
            }
        } catch (IOException | InvalidPathException e) {
            // The folder is gone, or another user's. Whoever next writes there clears it.
        }
    }

    @Override
    public void close() {
        journal.close();
    }
}
