package dev.daybook.catalog;

import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Removes old versions in two steps: first from the catalog, so that no new reader finds them, and then from the disk,
 * once every earlier reader has finished. A slice's row outlives its file, so a vacuum that is cut short loses track of
 * nothing.
 */
final class Vacuum {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(25);

    private final StateFolder folder;
    private final Map<String, List<Integer>> removed = new LinkedHashMap<>();
    private final List<Slice> unused = new ArrayList<>();

    Vacuum(StateFolder folder) {
        this.folder = folder;
    }

    VacuumResult run(int keep, SetMultimap<String, Integer> pinned) throws IOException {
        long vacuums = Transaction.write(folder, transaction -> removeVersions(transaction, keep, pinned));
        if (unused.isEmpty() || !awaitReaders(vacuums)) {
            return new VacuumResult(removed, 0, 0, unused.size());
        }
        long bytes = Transaction.write(folder, this::deleteFiles);
        return new VacuumResult(removed, unused.size(), bytes, 0);
    }

    private long removeVersions(Transaction transaction, int keep, SetMultimap<String, Integer> pinned)
            throws SQLException, IOException {
        Contents contents = Contents.EMPTY.refreshed(transaction);
        for (String name : contents.heads().keySet()) {
            List<Integer> kept =
                    new ArrayList<>(Lists.transform(contents.heads().get(name), DatasetVersion::version));
            List<Integer> gone = kept.subList(0, Math.max(0, kept.size() - keep)).stream()
                    .filter(version -> !pinned.containsEntry(name, version))
                    .toList();
            kept.removeAll(Set.copyOf(gone));
            for (int version : gone) {
                transaction.update("DELETE FROM versions WHERE dataset = ? AND version = ?", name, version);
                removed.put(name, gone);
            }
            contents.tenures().get(name).stream()
                    .filter(tenure -> kept.stream().noneMatch(tenure::covers))
                    .forEach(tenure -> unused.add(tenure.slice()));
        }
        if (!removed.isEmpty()) {
            transaction.update("UPDATE state SET vacuums = vacuums + 1");
            VersionTables.revise(transaction);
        }
        return transaction.number("SELECT vacuums FROM state");
    }

    private boolean awaitReaders(long vacuums) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (Locks.isReadBefore(folder, vacuums)) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return true;
    }

    private long deleteFiles(Transaction transaction) throws SQLException, IOException {
        long bytes = 0;
        for (Slice slice : unused) {
            Path file = folder.workspace().resolve(slice.file());
            if (Files.exists(file)) {
                bytes += Files.size(file);
                Files.delete(file);
            }
            transaction.update(
                    "DELETE FROM slices WHERE run_id = ? AND operation = ?", slice.runId(), slice.operation());
        }
        if (bytes > 0) {
            StateFolder.sync(folder.data());
        }
        VersionTables.revise(transaction);
        return bytes;
    }
}
