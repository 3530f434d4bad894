package dev.daybook.source;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.resolver.PathTemplate;
import dev.daybook.planner.resolver.SourceLocation;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the files at a dataset's locations. */
public final class SourceFinder {
    private static final List<String> BUILT_IN_ENDINGS = List.of(".parquet", ".csv", ".csv.gz", ".xlsx", "/");
    private static final int MOST_ATTEMPTS = 20;
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Path root;
    private final Dataset dataset;
    private final Map<String, List<Listed>> listings = new HashMap<>();
    private final Map<String, FoundFile> found = new TreeMap<>();
    private final List<PathPattern> listed = new ArrayList<>();
    private final SwapSigns signs = new SwapSigns();
    private boolean unlistable;

    private record Listed(String name, Path path, Map<String, String> tokens) {}

    private SourceFinder(Path root, Dataset dataset) {
        this.root = root.toAbsolutePath().normalize();
        this.dataset = dataset;
    }

    /**
     * Gives {@code opener} the files in order of path, each once and never none. A location without files is {@code
     * SOURCE_NOT_FOUND}, except that among the locations for any period one with files is enough.
     *
     * <p>If a folder destination is replaced meanwhile, all is done again, so what is opened has each folder whole. After
     * that, the files' own stamps guard the reading.
     */
    public static <T> T open(
            Path root, Dataset dataset, List<SourceLocation> locations, Function<List<FoundFile>, T> opener) {
        checkArgument(!locations.isEmpty(), "no locations");
        for (int attempt = 1; ; attempt++) {
            SourceFinder finder = new SourceFinder(root, dataset);
            try {
                T opened = opener.apply(finder.findAll(locations));
                if (finder.wasUndisturbed()) {
                    return opened;
                }
            } catch (DaybookException e) {
                if (finder.wasUndisturbed()) {
                    throw e;
                }
            }
            if (attempt == MOST_ATTEMPTS) {
                throw finder.disturbed(locations.get(0)).toException();
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
    }

    private boolean wasUndisturbed() {
        SwapSigns again = new SwapSigns();
        try {
            for (PathPattern pattern : listed) {
                pattern.list(again);
            }
        } catch (IOException e) {
            if (!unlistable) {
                return false;
            }
        }
        return signs.missing().isEmpty() && signs.equals(again);
    }

    private Fault disturbed(SourceLocation location) {
        String start = "cannot read dataset \"" + dataset.id() + "\": ";
        if (signs.missing().isEmpty()) {
            return location.site()
                    .fault(ErrorCode.READ_FAILED, start + "its folders keep changing while they are listed")
                    .withHint("Try again once they are written.");
        }
        String folders = signs.missing().stream()
                .map(folder -> (folder.startsWith(root) ? root.relativize(folder) : folder) + "/")
                .collect(joining(", "));
        return location.site()
                .fault(ErrorCode.READ_FAILED, start + "a run began to replace " + folders + " and has not finished")
                .withHint("If it was killed, the next run of any project in its workspace puts the old folder back.");
    }

    /** Whether a file, which need not exist, lies at one of the locations. */
    static boolean wouldFind(Path root, Dataset dataset, List<SourceLocation> locations, Path file) {
        SourceFinder finder = new SourceFinder(root, dataset);
        return locations.stream()
                .filter(location -> location.datasource() == null)
                .anyMatch(location -> finder.places(location).stream()
                        .anyMatch(place -> finder.pattern(place, location).covers(file)));
    }

    private List<FoundFile> findAll(List<SourceLocation> locations) {
        List<SourceLocation> empty = new ArrayList<>();
        for (SourceLocation location : locations) {
            List<FoundFile> files = filesAt(location);
            if (files.isEmpty()) {
                empty.add(location);
            }
            // For any period, each rule that finds a file takes its own periods from it, with its own options.
            String rule = location.anyPeriod() ? "\0" + locations.indexOf(location) : "";
            files.forEach(
                    file -> found.merge(file.name() + rule, file, (first, again) -> merge(first, again, location)));
        }
        if (found.isEmpty() || empty.stream().anyMatch(location -> !location.anyPeriod())) {
            throw notFound(empty).toException();
        }
        return List.copyOf(found.values());
    }

    private List<String> places(SourceLocation location) {
        return location.path() != null
                ? List.of(location.path())
                : builtInPlaces(dataset.id().value());
    }

    /** Where the built-in resolver looks, from the workspace. */
    public static List<String> builtInPlaces(String datasetId) {
        return BUILT_IN_ENDINGS.stream()
                .map(ending -> "data/" + datasetId + ending)
                .toList();
    }

    private List<FoundFile> filesAt(SourceLocation location) {
        if (location.datasource() != null) {
            RemoteTable table = new RemoteTable(location.datasource(), requireNonNull(location.path()), root);
            return List.of(new FoundFile(
                    root,
                    table.name(),
                    Map.of(),
                    Map.of(),
                    Stream.ofNullable(location.period()).toList(),
                    null,
                    location.scheme(),
                    location.serves(),
                    table));
        }
        List<String> occupied = places(location).stream()
                .filter(place -> !listing(place, location).isEmpty())
                .toList();
        if (occupied.size() > 1) {
            throw location.site()
                    .fault(
                            ErrorCode.INVALID_DEFINITION,
                            "has files in more than one place: " + String.join(", ", occupied))
                    .withHint("Keep one of them, or choose with a resolver.")
                    .toException();
        }
        return occupied.stream()
                .flatMap(place -> listing(place, location).stream())
                .flatMap(file -> describe(file, location).stream())
                .toList();
    }

    /** Empty when open tokens matched something that is none of the dataset's periods, which no run would read. */
    private Optional<FoundFile> describe(Listed file, SourceLocation location) {
        Period supplied = null;
        if (location.suppliesPeriod()) {
            supplied = location.anyPeriod()
                    ? PathTemplate.periodOf(file.tokens(), location.scheme())
                            .filter(period -> location.serves() == null
                                    || location.serves().test(period))
                            .orElse(null)
                    : location.period();
            if (supplied == null) {
                return Optional.empty();
            }
        }
        Map<String, String> options = new LinkedHashMap<>(dataset.options());
        options.putAll(location.options());
        return Optional.of(new FoundFile(
                file.path(),
                file.name(),
                options,
                FolderValues.of(file.name()),
                Stream.ofNullable(supplied == null ? location.period() : supplied)
                        .toList(),
                supplied == null ? null : supplied.identifier(),
                location.scheme(),
                supplied == null ? served(file, location) : null));
    }

    /** The periods in which a run would find the file, where that is not all of them. */
    private @Nullable Predicate<Period> served(Listed file, SourceLocation location) {
        if (dataset.temporalMode() != TemporalMode.PERIOD || file.tokens().isEmpty()) {
            return location.serves();
        }
        Predicate<Period> named = period -> PathTemplate.hasTokens(period, file.tokens());
        return location.serves() == null ? named : named.and(location.serves());
    }

    /** A file that serves several periods is read once, so they must agree on how. */
    private static FoundFile merge(FoundFile first, FoundFile again, SourceLocation location) {

        String supplied = first.suppliedPeriod() == null ? again.suppliedPeriod() : first.suppliedPeriod();
        if (again.suppliedPeriod() != null && !again.suppliedPeriod().equals(supplied)) {
            throw conflict(
                    location, "takes " + first.name() + " for both " + supplied + " and " + again.suppliedPeriod());
        }
        if (!first.options().equals(again.options())) {
            throw conflict(location, "reads " + first.name() + " with different options in different periods");
        }
        List<Period> periods = Stream.concat(first.periods().stream(), again.periods().stream())
                .distinct()
                .toList();
        return new FoundFile(
                first.path(),
                first.name(),
                first.options(),
                first.folderValues(),
                periods,
                supplied,
                first.scheme(),
                null,
                first.table());
    }

    private List<Listed> listing(String place, SourceLocation location) {
        return listings.computeIfAbsent(place, unlisted -> {
            try {
                return withoutLinkedCopies(list(place, location), location);
            } catch (InvalidPathException e) {
                throw conflict(location, "has a path that this system does not allow: " + e.getReason());
            } catch (IOException e) {
                unlistable = true;
                String reason = e instanceof AccessDeniedException
                        ? ": permission denied"
                        : e instanceof NoSuchFileException ? " is a link to nothing" : "";
                Fault fault = location.site()
                        .fault(ErrorCode.READ_FAILED, "cannot list " + place + ": " + e.getMessage() + reason);
                throw new DaybookException(List.of(fault), e);
            }
        });
    }

    private PathPattern pattern(String place, SourceLocation location) {
        return new PathPattern(root, place, location.scheme().calendars());
    }

    private List<Listed> list(String place, SourceLocation location) throws IOException {
        boolean absolute = root.getFileSystem().getPath(place.replace('*', '_')).isAbsolute();
        PathPattern pattern = pattern(place, location);
        listed.add(pattern);
        return pattern.list(signs).stream()
                .map(match -> {
                    Path path = match.path();
                    Path shown = absolute && !path.startsWith(root) ? path : root.relativize(path);
                    String name = shown.toString().replace(root.getFileSystem().getSeparator(), "/");
                    return new Listed(name, path, match.tokens());
                })
                .sorted(Comparator.comparing(Listed::name))
                .toList();
    }

    /** A link such as {@code latest} beside the folder that it points to must not double that folder's rows. */
    private static List<Listed> withoutLinkedCopies(List<Listed> files, SourceLocation location) throws IOException {
        Map<Path, Listed> byTarget = new LinkedHashMap<>();
        for (Listed file : files) {
            Listed earlier = byTarget.putIfAbsent(file.path().toRealPath(), file);
            if (earlier != null && !FolderValues.of(earlier.name()).equals(FolderValues.of(file.name()))) {
                throw conflict(
                        location,
                        "finds one file under two sets of folder values: " + earlier.name() + " and " + file.name());
            }
        }
        return List.copyOf(byTarget.values());
    }

    private static DaybookException conflict(SourceLocation location, String predicate) {
        return location.site().fault(ErrorCode.INVALID_DEFINITION, predicate).toException();
    }

    private Fault notFound(List<SourceLocation> locations) {
        String tried = locations.stream()
                .map(location -> "\n  "
                        + (location.period() == null || location.path() == null ? "" : location.period() + ": ")
                        + String.join(", ", places(location)))
                .distinct()
                .collect(joining("", "Tried:", ""));
        SourceLocation first = locations.get(0);
        String predicate =
                first.path() == null ? "has no files" : "finds no files for dataset \"" + dataset.id() + "\"";
        return first.site().fault(ErrorCode.SOURCE_NOT_FOUND, predicate).withHint(tried);
    }
}
