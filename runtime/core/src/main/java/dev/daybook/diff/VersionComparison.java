package dev.daybook.diff;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybook.cache.FileCache;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.RegisteredColumn;
import dev.daybook.catalog.Slice;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.SystemColumn;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the slices of two versions by period, and settles which columns to compare and by what key. */
public final class VersionComparison {

    /** These tell of the run that wrote a row, and not of the row. */
    private static final ImmutableSet<SystemColumn> STAMPS =
            Sets.immutableEnumSet(SystemColumn.ROW_ID, SystemColumn.UPDATED_AT, SystemColumn.OPERATION_SEQ);

    private final Workspace workspace;
    private final CatalogSnapshot catalog;
    private final DiffRequest request;
    private final DatasetVersion before;
    private final DatasetVersion after;
    private final Queries queries = new Queries(Execution.defaultThreads());
    private final List<Column> compared = new ArrayList<>();
    private final List<String> notCompared = new ArrayList<>();
    private final List<Diff.ColumnChange> changes = new ArrayList<>();

    public VersionComparison(Workspace workspace, CatalogSnapshot catalog, DiffRequest request) {
        this.workspace = workspace;
        this.catalog = catalog;
        this.request = request;
        this.before = version(request.before());
        this.after = version(request.after());
        List<Column> old = columns(before);
        List<Column> now = columns(after);
        now.forEach(column -> match(column.name(), typeIn(old, column), column.type()));
        old.stream()
                .filter(column -> typeIn(now, column) == null)
                .forEach(column -> match(column.name(), column.type(), null));
    }

    private void match(String name, @Nullable ColumnType old, @Nullable ColumnType now) {
        if (!Objects.equals(old, now)) {
            changes.add(new Diff.ColumnChange(name, old, now));
        }
        boolean stamp = SystemColumn.named(name).filter(STAMPS::contains).isPresent();
        Optional<ColumnType> both =
                stamp || old == null || now == null ? Optional.empty() : Conversions.widen(old, now);
        both.ifPresentOrElse(type -> compared.add(new Column(name, type)), () -> notCompared.add(name));
    }

    public Diff compare() {
        List<String> key = key();
        Map<Optional<String>, Slice> old = Maps.uniqueIndex(before.slices(), VersionComparison::period);
        Map<Optional<String>, Slice> now = Maps.uniqueIndex(after.slices(), VersionComparison::period);
        List<Diff.PeriodDiff> periods = new ArrayList<>();
        List<String> shared = new ArrayList<>();
        Stream.concat(before.slices().stream(), after.slices().stream())
                .sorted(Comparator.comparing(slice ->
                        slice.period() == null ? LocalDate.MIN : slice.period().start()))
                .map(VersionComparison::period)
                .distinct()
                .forEach(period -> {
                    List<Slice> left = Stream.ofNullable(old.get(period)).toList();
                    List<Slice> right = Stream.ofNullable(now.get(period)).toList();
                    if (Lists.transform(left, Slice::file).equals(Lists.transform(right, Slice::file))) {
                        shared.add(period.orElse("snapshot"));
                    } else {
                        periods.add(compare(period.orElse(null), left, right, key));
                    }
                });
        return new Diff(label(before), label(after), key, changes, notCompared, periods, shared);
    }

    /** Each list has one slice, or none. */
    private Diff.PeriodDiff compare(@Nullable String period, List<Slice> old, List<Slice> now, List<String> key) {
        Tally tally = new Tally(
                compared,
                key.stream().map(name -> Column.indexOf(compared, name)).toList(),
                request.examples());
        RowComparison.compare(queries, table(before, old, compared), table(after, now, compared), tally);
        List<Diff.Total> totals =
                Totals.compare(queries, table(before, old, columns(before)), table(after, now, columns(after)), key);
        return tally.result(period, rows(old), rows(now), totals);
    }

    private StoredTable table(DatasetVersion version, List<Slice> slices, List<Column> columns) {
        return catalog.table(
                label(version),
                slices,
                columns,
                FileCache.NONE,
                queries.algebra().expressions());
    }

    private List<String> key() {
        List<String> given = request.key();
        List<String> names = given == null ? naturalKey() : given;
        for (String name : names) {
            if (Column.indexOf(compared, name) >= 0) {
                continue;
            }
            if (given == null) {
                return List.of();
            }
            throw Fault.of(
                            ErrorCode.COLUMN_NOT_FOUND,
                            "the key has \"" + name + "\", which is not a column that both versions can be compared by")
                    .withHint(Suggestions.hint(name, Column.names(compared)))
                    .toException();
        }
        return names.stream()
                .map(name -> compared.get(Column.indexOf(compared, name)).name())
                .distinct()
                .toList();
    }

    /** That of the declared dataset with which the chain of projects starts. */
    private List<String> naturalKey() {
        Set<String> seen = new HashSet<>();
        Optional<Project> project = workspace.registrarOf(after.name());
        while (project.isPresent() && seen.add(project.get().id().value())) {
            DatasetReference input = project.get().input();
            if (workspace.declares(input.datasetId().value())) {
                return workspace.dataset(input).naturalKeyColumns();
            }
            project = workspace.registrarOf(input.datasetId().value());
        }
        return List.of();
    }

    private DatasetVersion version(String written) {
        Matcher parts = DatasetVersion.LABEL.matcher(written);
        String name = parts.matches() ? parts.group(1) : written;
        DatasetVersion latest = catalog.find(name)
                .orElseThrow(
                        () -> Fault.of(ErrorCode.DATASET_NOT_FOUND, "there is no registered dataset \"" + name + "\"")
                                .withHint(Suggestions.hint(name, catalog.names()))
                                .toException());
        return parts.matches() ? catalog.get(name, Integer.parseInt(parts.group(2))) : latest;
    }

    private static String label(DatasetVersion version) {
        return version.name() + "@" + version.version();
    }

    private static List<Column> columns(DatasetVersion version) {
        return Lists.transform(version.columns(), RegisteredColumn::column);
    }

    private static @Nullable ColumnType typeIn(List<Column> columns, Column namesake) {
        int index = Column.indexOf(columns, namesake.name());
        return index < 0 ? null : columns.get(index).type();
    }

    private static Optional<String> period(Slice slice) {
        return Optional.ofNullable(slice.period()).map(Period::identifier);
    }

    private static long rows(List<Slice> slices) {
        return slices.stream().mapToLong(Slice::rows).sum();
    }
}
