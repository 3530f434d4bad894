package dev.daybook.run;

import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.Registration;
import dev.daybook.catalog.Slice;
import dev.daybook.catalog.Succession;
import dev.daybook.source.FoundFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registered datasets as one run sees them: the catalog's, and what earlier runs of its series have held back. */
final class Registry {
    private final Path root;
    private final Supplier<CatalogSnapshot> catalog;
    private final List<Pending> pending;
    private final boolean refresh;

    /**
     * A slice that is not in the catalog.
     *
     * @param home the folder from which its file's path starts; null if the slice is only planned
     */
    record Pending(Registration registration, @Nullable Path home) {}

    Registry(Path root, Supplier<CatalogSnapshot> catalog, List<Pending> pending, boolean refresh) {
        this.root = root;
        this.catalog = catalog;
        this.pending = List.copyOf(pending);
        this.refresh = refresh;
    }

    CatalogSnapshot catalog() {
        return catalog.get();
    }

    boolean isRefresh() {
        return refresh;
    }

    /** The version that the pending slices will make, if there are any. */
    Optional<DatasetVersion> upcoming(String name) {
        List<Registration> added = added(name);
        return added.isEmpty()
                ? Optional.empty()
                : Optional.of(Succession.next(catalog().find(name).orElse(null), added, refresh));
    }

    /** Throws unless a slice can be added. Where its period stands for any, it must suit all that are there. */
    void check(Registration registration, boolean anyPeriod) {
        String name = registration.name();
        Succession.checkName(name, catalog().names());
        DatasetVersion latest = catalog().find(name).orElse(null);
        if (!anyPeriod) {
            Succession.next(
                    latest,
                    Stream.concat(added(name).stream(), Stream.of(registration)).toList(),
                    refresh);
        } else if (latest != null) {
            Succession.checkOwner(latest, registration.project());
            Succession.columns(
                    name, registration.slice().columns(), latest.periodLevel() == null ? List.of() : latest.slices());
        }
    }

    List<FoundFile> files(List<Slice> slices) {
        Map<String, Optional<Path>> homes = new HashMap<>();
        pending.forEach(each -> homes.put(each.registration().slice().file(), Optional.ofNullable(each.home())));
        return slices.stream()
                .flatMap(slice -> homes.getOrDefault(slice.file(), Optional.of(root)).map(slice::foundIn).stream())
                .toList();
    }

    private List<Registration> added(String name) {
        return pending.stream()
                .map(Pending::registration)
                .filter(each -> each.name().equals(name))
                .toList();
    }
}
