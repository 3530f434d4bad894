package dev.daybook.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.daybook.cache.FileCache;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.Column;
import dev.daybook.source.OwnedFiles;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The catalog as it stood at one moment. Until it is closed, no vacuum removes a file of any version in it. It holds up
 * no run, and may be used and closed from any thread. Names are matched exactly.
 */
public final class CatalogSnapshot implements AutoCloseable {
    private final StateFolder folder;
    private final Contents contents;
    private final long lastRun;
    private final Locks.Held lock;

    CatalogSnapshot(StateFolder folder, Contents contents, long lastRun, Locks.Held lock) {
        this.folder = folder;
        this.contents = contents;
        this.lastRun = lastRun;
        this.lock = lock;
    }

    /** The names of the registered datasets, in order. */
    public Set<String> names() {
        return contents.heads().keySet();
    }

    /** Each dataset at its latest version, by name. */
    public List<DatasetVersion> datasets() {
        return names().stream().flatMap(name -> find(name).stream()).toList();
    }

    /** The versions of a dataset that have not been vacuumed, oldest first. */
    public List<DatasetVersion> versions(String name) {
        return contents.heads().get(name).stream().map(contents::withSlices).toList();
    }

    /** The latest version. */
    public Optional<DatasetVersion> find(String name) {
        return contents.latest(name);
    }

    public Optional<DatasetVersion> find(String name, int version) {
        return contents.heads().get(name).stream()
                .filter(head -> head.version() == version)
                .findFirst()
                .map(contents::withSlices);
    }

    /** Throws {@code DATASET_NOT_FOUND} if there is no such version. */
    public DatasetVersion get(String name, int number) {
        return find(name, number)
                .orElseThrow(() -> Fault.of(
                                ErrorCode.DATASET_NOT_FOUND, "dataset \"" + name + "\" has no version " + number)
                        .withHint(Suggestions.available(
                                Lists.transform(versions(name), version -> name + "@" + version.version())))
                        .toException());
    }

    /** The version with this {@link DatasetVersion#id}. */
    public Optional<DatasetVersion> findById(String id) {
        return contents.heads().values().stream()
                .filter(head -> head.id().equals(id))
                .findFirst()
                .map(contents::withSlices);
    }

    /** All periods of a version, under its {@link DatasetVersion#queryableColumns}. It reads the files' footers. */
    public StoredTable table(DatasetVersion version, FileCache cache, Expressions expressions) {
        return table(
                version.name(),
                version.slices(),
                Lists.transform(version.queryableColumns(), RegisteredColumn::column),
                cache,
                expressions);
    }

    /** Some slices, under columns that hold their values without loss. */
    public StoredTable table(
            String name, List<Slice> slices, List<Column> columns, FileCache cache, Expressions expressions) {
        return OwnedFiles.table(
                name,
                columns,
                slices.stream().map(slice -> slice.foundIn(folder.workspace())).toList(),
                cache,
                expressions);
    }

    /** The runs that had begun, oldest first, each with the status that it has now. */
    public List<RunRecord> runs() {
        return select("number <= ?", lastRun);
    }

    public Optional<RunRecord> run(String id) {
        return select("number <= ? AND id = ?", lastRun, id).stream().findFirst();
    }

    /** The details of these runs, by id. */
    public Map<String, RunDetails> details(Collection<String> runIds) {
        return Transaction.<Map<String, RunDetails>>read(folder, transaction -> {
                    Map<String, RunDetails> details = new LinkedHashMap<>();
                    for (String id : runIds) {
                        details.put(id, RunTables.details(transaction, id));
                    }
                    return details;
                })
                .orElse(Map.of());
    }

    /**
     * For each stale slice of a version, the registered datasets that it was computed from and that have since changed
     * in the periods read.
     */
    public SetMultimap<Slice, String> staleSlices(DatasetVersion version) {
        Map<String, RunDetails> runs =
                details(version.slices().stream().map(Slice::runId).toList());
        SetMultimap<Slice, String> stale = LinkedHashMultimap.create();
        for (Slice slice : version.slices()) {
            for (RunDetails.Input input :
                    requireNonNull(runs.get(slice.runId())).inputs()) {
                if (input.operation() < slice.operation()
                        && input.registered()
                        && !input.pinned()
                        && hasChanged(input)) {
                    stale.put(slice, input.dataset());
                }
            }
        }
        return stale;
    }

    private boolean hasChanged(RunDetails.Input input) {
        List<String> now = find(input.dataset()).stream()
                .flatMap(latest -> latest.slices().stream())
                .filter(slice -> slice.overlaps(input.start(), input.end()))
                .map(Slice::file)
                .toList();
        return !now.equals(
                input.files().stream().map(RunDetails.SourceFile::path).toList());
    }

    private List<RunRecord> select(String condition, Object... values) {
        return Transaction.read(folder, transaction -> RunTables.select(transaction, folder, condition, values))
                .orElse(List.of());
    }

    @Override
    public void close() {
        lock.close();
    }
}
