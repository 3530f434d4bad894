package dev.daybook.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.SetMultimap;
import dev.daybook.Daybook;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.Slice;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "datasets", description = "List the registered datasets, or the versions and slices of one.")
final class DatasetsCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Show this dataset's columns, slices and versions.")
    private @Nullable String name;

    @Option(names = "--json", description = "Print them as JSON, with columns and slices.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        try (Daybook daybook = main().open();
                CatalogSnapshot catalog = daybook.catalog()) {
            List<DatasetVersion> datasets = name == null ? catalog.datasets() : List.of(find(catalog, name));
            if (json) {
                printJson(datasets.stream()
                        .map(dataset -> toMap(dataset, catalog))
                        .toList());
            } else if (datasets.isEmpty()) {
                out().println("No dataset is registered.");
            } else if (name == null) {
                list(datasets, catalog);
            } else {
                describe(datasets.get(0), catalog);
            }
            return 0;
        }
    }

    private static DatasetVersion find(CatalogSnapshot catalog, String wanted) {
        return catalog.find(wanted)
                .orElseThrow(
                        () -> Fault.of(ErrorCode.DATASET_NOT_FOUND, "there is no registered dataset \"" + wanted + "\"")
                                .withHint(Suggestions.hint(wanted, catalog.names()))
                                .toException());
    }

    private void list(List<DatasetVersion> datasets, CatalogSnapshot catalog) {
        Listing listing = new Listing("dataset", "version", "project", "rows", "periods");
        List<String> notes = new ArrayList<>();
        for (DatasetVersion dataset : datasets) {
            listing.add(dataset.name(), dataset.version(), dataset.project(), dataset.rows(), periods(dataset));
            catalog.staleSlices(dataset)
                    .asMap()
                    .forEach((slice, changed) ->
                            notes.add(dataset.name() + " " + label(slice) + " is " + staleness(changed)));
        }
        listing.print(out());
        notes.forEach(out()::println);
    }

    private void describe(DatasetVersion dataset, CatalogSnapshot catalog) {
        Listing columns = new Listing("column", "type", "description");
        dataset.queryableColumns().forEach(column -> columns.add(column.name(), column.type(), column.description()));
        SetMultimap<Slice, String> stale = catalog.staleSlices(dataset);
        Listing slices = new Listing("period", "rows", "run", "state");
        dataset.slices()
                .forEach(slice -> slices.add(
                        label(slice),
                        slice.rows(),
                        slice.runId(),
                        stale.containsKey(slice) ? staleness(stale.get(slice)) : "current"));
        Listing versions = new Listing("version", "created", "rows", "periods");
        catalog.versions(dataset.name())
                .forEach(each -> versions.add(each.version(), each.createdAt(), each.rows(), periods(each)));
        out().println(dataset.name() + ", version " + dataset.version() + ", of project " + dataset.project());
        for (Listing listing : List.of(columns, slices, versions)) {
            out().println();
            listing.print(out());
        }
    }

    private static String staleness(Collection<String> changed) {
        return "stale: " + String.join(" and ", changed) + " changed since it was computed";
    }

    private static String label(Slice slice) {
        return slice.period() == null ? "snapshot" : slice.period().identifier();
    }

    /** Three or more in a row are shown as a range. */
    private static String periods(DatasetVersion dataset) {
        List<Slice> slices = dataset.slices();
        List<String> parts = new ArrayList<>();
        int first = 0;
        for (int last = 0; last < slices.size(); last++) {
            if (last + 1 == slices.size()
                    || !requireNonNull(slices.get(last).period())
                            .end()
                            .equals(requireNonNull(slices.get(last + 1).period())
                                    .start())) {
                parts.add(label(slices.get(first))
                        + (last == first ? "" : (last == first + 1 ? ", " : "..") + label(slices.get(last))));
                first = last + 1;
            }
        }
        return String.join(", ", parts);
    }

    private static Map<String, Object> toMap(DatasetVersion dataset, CatalogSnapshot catalog) {
        SetMultimap<Slice, String> stale = catalog.staleSlices(dataset);
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("dataset_id", dataset.name());
        map.put("dataset_version", dataset.version());
        map.put("version_id", dataset.id());
        map.put("status", "active");
        map.put("project", dataset.project());
        map.put("created_at", dataset.createdAt().toString());
        map.put("rows", dataset.rows());
        map.put(
                "versions",
                catalog.versions(dataset.name()).stream()
                        .map(DatasetVersion::version)
                        .toList());
        map.put(
                "columns",
                dataset.columns().stream()
                        .map(column -> ImmutableMap.of(
                                "name",
                                column.name(),
                                "type",
                                column.type().toString(),
                                "description",
                                column.description()))
                        .toList());
        map.put(
                "slices",
                dataset.slices().stream()
                        .map(slice -> toMap(slice, stale.get(slice)))
                        .toList());
        return map;
    }

    private static Map<String, @Nullable Object> toMap(Slice slice, Set<String> changed) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("period", Objects.toString(slice.period(), null));
        map.put("rows", slice.rows());
        map.put("run_id", slice.runId());
        map.put("file", slice.file());
        map.put("stale", !changed.isEmpty());
        map.put("changed_inputs", changed);
        return map;
    }
}
