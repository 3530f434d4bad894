package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.catalog.StateFolder;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.resolver.PathTemplate;
import dev.daybook.source.FileCatalog;
import dev.daybook.source.Formats;
import dev.daybook.source.RealPaths;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The file that an output writes, or the folder of Parquet files.
 *
 * @param name as the user wrote it, with the tokens filled in
 * @param path with links resolved, so that a link keeps pointing at the new file
 */
record Destination(Site site, String name, Path path, OutputWriter writer, Map<String, String> options) {
    /** Each output's destination by operation. Those at fault are left out, after noting why. */
    static Map<Integer, Destination> of(
            Project project, Path root, @Nullable Period period, FileCatalog sources, Faults faults) {
        Map<String, String> tokens = tokens(project, period);
        Map<Integer, Destination> destinations = new LinkedHashMap<>();
        Map<String, Destination> byPath = new HashMap<>();
        for (Operation operation : project.operations()) {
            if (operation instanceof Output output && output.destination() == null) {
                try {
                    SliceSink.writer().validate(output.options());
                } catch (DaybookException e) {
                    faults.addAll(output.header().site().adopt(e).faults());
                }
            } else if (operation instanceof Output output && output.datasourceId() == null) {
                faults.attempt(() -> of(output, root, period, tokens)).ifPresent(destination -> {
                    destinations.put(output.header().number(), destination);

                    Destination earlier = byPath.putIfAbsent(destination.key(), destination);
                    if (destination.key().startsWith(key(RealPaths.of(new StateFolder(root).path())))) {
                        faults.add(destination.invalid("which is inside Daybook's own folder"));
                    }
                    if (earlier != null) {
                        faults.add(destination.invalid(
                                "which operation " + earlier.site().operation() + " writes too"));
                    }
                    destination.checkFolder(destinations.values(), faults);
                    sources.readerOf(destination.firstFile(root))
                            .ifPresent(dataset -> faults.add(
                                    destination.invalid("where the run reads dataset \"" + dataset.id() + "\"")));
                });
            }
        }
        return destinations;
    }

    static Map<String, String> tokens(Project project, @Nullable Period period) {
        Map<String, String> tokens = new HashMap<>(period == null ? Map.of() : PathTemplate.periodTokens(period));
        tokens.put("project_id", project.id().value());
        return tokens;
    }

    private static Destination of(Output output, Path root, @Nullable Period period, Map<String, String> tokens) {
        Site site = output.header().site(requireNonNull(output.destination()));
        String name = PathTemplate.expand(site, tokens);
        if (period != null
                && !period.equals(Calendars.ANY_PERIOD)
                && PathTemplate.namesOnlyFirstMonth(site.text().value(), period)) {
            throw site.fault(
                            ErrorCode.INVALID_PERIOD,
                            "would write " + period + " to " + name + ", which is the file of its first month")
                    .withHint("Use {{period}} in the destination.")
                    .toException();
        }
        OutputWriter writer = Formats.writer(name.endsWith("/") ? FolderSink.partName(0) : name)
                .orElseThrow(() -> site.fault(
                                ErrorCode.INVALID_DEFINITION, "writes " + name + ", whose ending names no format")
                        .withHint("The endings are " + String.join(", ", Formats.writableEndings())
                                + ", and / for a folder of Parquet files.")
                        .toException());
        try {
            writer.validate(output.options());
            return new Destination(site, name, RealPaths.of(root.resolve(name)), writer, output.options());
        } catch (DaybookException e) {
            throw site.adopt(e);
        } catch (InvalidPathException e) {
            throw site.fault(
                            ErrorCode.INVALID_DEFINITION,
                            "has a path that this system does not allow: " + e.getReason())
                    .toException();
        }
    }

    boolean isFolder() {
        return name.endsWith("/");
    }

    /** A file that it is sure to write, with links not resolved. */
    Path firstFile(Path root) {
        return isFolder() ? root.resolve(name).resolve(FolderSink.partName(0)) : root.resolve(name);
    }

    /** A folder is replaced as a whole, so nothing else may be in it. */
    private void checkFolder(Collection<Destination> others, Faults faults) {
        for (Destination other : others) {
            if ((isFolder() && other.isInside(this)) || (other.isFolder() && isInside(other))) {
                faults.add(invalid("but operation " + other.site.operation() + " writes " + other.name
                        + ", and a folder is replaced as a whole"));
            }
        }
        try {
            if (isFolder()) {
                StagedFolder.obstacle(path)
                        .ifPresent(obstacle -> faults.add(invalid("which " + obstacle)
                                .withHint("A folder is replaced as a whole. Give the output one of its own.")));
            }
        } catch (IOException e) {
            faults.add(invalid("which cannot be read: " + SystemFaults.reason(e)));
        }
    }

    private boolean isInside(Destination folder) {
        return key().startsWith(folder.key()) && !key().equals(folder.key());
    }

    /** The same for two destinations that may be one file: some file systems ignore case, and a workspace may move to one. */
    String key() {
        return key(path);
    }

    private static String key(Path path) {
        return path.toString().toLowerCase(Locale.ROOT) + path.getFileSystem().getSeparator();
    }

    Fault invalid(String clause) {
        return site.fault(ErrorCode.INVALID_DEFINITION, "writes " + name + ", " + clause);
    }
}
