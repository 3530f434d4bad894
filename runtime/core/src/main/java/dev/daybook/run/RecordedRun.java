package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.RunRecord;
import dev.daybook.catalog.Slice;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.SourceTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a run read, as the catalog recorded it, and whether that is still there. */
final class RecordedRun {
    private final Path root;
    private final CatalogSnapshot catalog;
    private final RunRecord run;
    private final RunDetails details;

    RecordedRun(Path root, CatalogSnapshot catalog, RunRecord run) {
        this.root = root;
        this.catalog = catalog;
        this.run = run;
        this.details = requireNonNull(catalog.details(List.of(run.id())).get(run.id()));
    }

    RunDetails details() {
        return details;
    }

    /** Registered files never change, so it is enough that some version still shows them. */
    void checkFiles() {
        Faults faults = new Faults();
        details.inputs().stream()
                .filter(input -> !input.registered())
                .flatMap(input -> input.files().stream())
                .distinct()
                .forEach(file -> {
                    try {
                        if (!RunDetails.SourceFile.of(root, file.path()).equals(file)) {
                            faults.add(changed(file.path() + " has changed since"));
                        }
                    } catch (IOException e) {
                        faults.add(changed(file.path() + " is gone or cannot be read"));
                    }
                });
        for (RunDetails.Input input : details.inputs()) {
            if (input.registered()
                    && !input.files().isEmpty()
                    && versionShowing(input).isEmpty()) {
                faults.add(changed("the rows of \"" + input.dataset() + "\" that it read are in no version any more"));
            }
        }
        faults.throwIfAny();
    }

    /** {@code found} are the run's references as they resolve today, in the same order. */
    void checkNoNewFiles(List<RunDetails.Input> found) {
        for (int index = 0; index < found.size(); index++) {
            Set<String> now = paths(found.get(index));
            Set<String> then = paths(details.inputs().get(index));
            if (!now.equals(then)) {
                String names = String.join(", ", Sets.symmetricDifference(now, then));
                throw changed("\"" + found.get(index).dataset() + "\" has other files now: " + names)
                        .toException();
            }
        }
    }

    /** For one lowering, whose references get the slices that the run's got. */
    SourceCatalog seenThrough(ProjectSources sources) {
        Iterator<RunDetails.Input> inputs = details.inputs().iterator();
        return new SourceCatalog() {
            @Override
            public SourceTable open(Dataset dataset, List<Period> periods) {
                return sources.open(dataset, periods);
            }

            @Override
            public Optional<Dataset> registered(DatasetReference reference, @Nullable Period period) {
                RunDetails.Input input = inputs.next();
                if (!input.registered()) {
                    return Optional.empty();
                }
                return versionShowing(input)
                        .map(version -> sources.showing(reference, version, paths(input)))
                        .or(() -> sources.registered(reference, period));
            }
        };
    }

    /** The version that was read, or else the earliest that has the same slices. */
    private Optional<DatasetVersion> versionShowing(RunDetails.Input input) {
        return Optional.ofNullable(input.version())
                .flatMap(number -> catalog.find(input.dataset(), number))
                .or(() -> catalog.versions(input.dataset()).stream()
                        .filter(version ->
                                Lists.transform(version.slices(), Slice::file).containsAll(paths(input)))
                        .findFirst());
    }

    private static Set<String> paths(RunDetails.Input input) {
        return new TreeSet<>(Lists.transform(input.files(), RunDetails.SourceFile::path));
    }

    private Fault changed(String reason) {
        return Fault.of(ErrorCode.SOURCE_CHANGED, "run " + run.id() + " cannot be replayed: " + reason)
                .withHint("Leave out --run to trace today's definitions on today's data.");
    }
}
