package dev.daybook.catalog;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.planner.error.DaybookException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A workspace's catalog. It keeps nothing open, and any number of threads and processes may use one at once. Reading
 * never creates it. A failure is a {@link DaybookException}: {@code CATALOG_FAILED} or {@code CATALOG_TOO_NEW}.
 */
public final class MetadataStore {
    private static final AtomicBoolean WARMED = new AtomicBoolean();

    private final StateFolder folder;
    private volatile Contents lastSeen = Contents.EMPTY;

    public MetadataStore(Path workspace) {
        this.folder = new StateFolder(workspace.toAbsolutePath());
    }

    /** Cheap enough for each query: the datasets are read again only if they have changed since this store last looked. */
    public CatalogSnapshot snapshot() {
        return Transaction.read(
                        folder,
                        transaction -> new CatalogSnapshot(
                                folder,
                                contents(transaction),
                                transaction.number("SELECT coalesce(max(number), 0) FROM runs"),
                                // Taken within the transaction, so that no vacuum can commit between the two.
                                Locks.reading(folder, transaction.number("SELECT vacuums FROM state"))))
                .orElseGet(() -> new CatalogSnapshot(folder, Contents.EMPTY, 0, () -> {}));
    }

    /** Starts loading SQLite on another thread, so that a run's first use of the catalog need not wait for it. */
    public static void warmUp() {
        if (!WARMED.getAndSet(true)) {
            DeepThreads.start(() -> {
                try {
                    Transaction.loadDriver();
                } catch (SQLException e) {
                    // The first real use fails in the same way, and says so.
                }
            });
        }
    }

    public boolean exists() {
        return Files.exists(folder.database());
    }

    /**
     * Records that a run has begun, and clears what killed runs have left in the catalog. The details are asked for on
     * another thread.
     *
     * @param litter hears of each output of a killed run, to clear what that has staged
     * @throws DaybookException {@code RUN_CONFLICT} if the project is already running for the period
     */
    public RunJournal begin(RunRecord run, Supplier<RunDetails> details, Consumer<RunDetails.Written> litter) {
        return new RunJournal(folder, run, details, litter);
    }

    /** The outputs of the killed runs that no later one has cleared up after. */
    public List<RunDetails.Written> abandonedOutputs() {
        return Transaction.read(folder, transaction -> {
                    List<RunDetails.Written> outputs = new ArrayList<>();
                    for (RunRecord run : RunJournal.killed(transaction, folder)) {
                        outputs.addAll(RunTables.details(transaction, run.id()).outputs());
                    }
                    return outputs;
                })
                .orElse(List.of());
    }

    /**
     * Makes the next version of each dataset named, all or none. The slices' files must be on disk already.
     *
     * @param refresh whether the slices that the datasets had are dropped
     */
    public List<DatasetVersion> register(List<Registration> registrations, boolean refresh) {
        return Transaction.write(folder, transaction -> {
            Contents contents = contents(transaction);
            List<DatasetVersion> versions = new ArrayList<>();
            for (List<Registration> added : Multimaps.asMap(Multimaps.index(registrations, Registration::name))
                    .values()) {
                Succession.checkName(added.get(0).name(), contents.heads().keySet());
                DatasetVersion previous = contents.latest(added.get(0).name()).orElse(null);
                DatasetVersion version = Succession.next(previous, added, refresh);
                VersionTables.insert(transaction, version, previous == null ? List.of() : previous.slices());
                for (Slice slice : Lists.transform(added, Registration::slice)) {
                    RunTables.published(transaction, slice.runId(), slice.operation(), slice.rows(), version.version());
                }
                versions.add(version);
            }
            return versions;
        });
    }

    /** Removes all but the last {@code keep} versions of each dataset, and never the latest or a pinned one. */
    public VacuumResult vacuum(int keep, SetMultimap<String, Integer> pinned) {
        try {
            return exists() ? new Vacuum(folder).run(Math.max(1, keep), pinned) : new VacuumResult(Map.of(), 0, 0, 0);
        } catch (IOException e) {
            throw Transaction.failure(e);
        }
    }

    private Contents contents(Transaction transaction) throws SQLException, IOException {
        Contents contents = lastSeen.refreshed(transaction);
        lastSeen = contents;
        return contents;
    }
}
