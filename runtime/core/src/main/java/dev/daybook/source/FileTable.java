package dev.daybook.source;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.io.QuerySplit;
import dev.daybook.adapters.io.Split;
import dev.daybook.cache.FileCache;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A dataset's files as one table. */
record FileTable(String name, List<Column> columns, List<Part> parts) implements StoredTable {
    /** A row takes a byte at least, or a thousandth of one when compressed. */
    private static final long MOST_ROWS_PER_BYTE = 1024;

    /** Reads the files' footers or headers. {@code periods} are the dataset's in the run. */
    static FileTable open(
            Dataset dataset, List<FoundFile> found, List<Period> periods, FileCache cache, Expressions expressions) {
        return open(dataset, Wanted.by(dataset), found, periods, cache, expressions);
    }

    static FileTable open(
            Dataset dataset,
            Map<String, Wanted> wanted,
            List<FoundFile> found,
            List<Period> periods,
            FileCache cache,
            Expressions expressions) {
        Site site = new Site(0, "dataset \"" + dataset.id() + "\"", dataset.id());
        try {
            List<OpenedFile> files = openAll(dataset, found, wanted.values(), cache);
            List<DatasetSchema.Settled> settled = DatasetSchema.settle(dataset, wanted, files);
            List<Column> columns = new ArrayList<>();
            settled.forEach(column -> columns.add(new Column(column.wanted().name(), column.type())));
            columns.add(POSITION);
            List<Part> parts = new ArrayList<>();
            long position = 0;
            for (OpenedFile file : files) {
                List<FileColumn> supplied = settled.stream()
                        .map(column -> FileColumn.of(file, column, dataset, expressions, site))
                        .toList();
                List<Split> splits = new ArrayList<>();

                for (Split split : file.splits()) {
                    List<Split> earlier = file.splits().subList(0, splits.size());
                    splits.add(
                            split instanceof QuerySplit query
                                    ? DatasetQuery.of(query, supplied, position)
                                    : new DatasetSplit(
                                            split,
                                            supplied,
                                            Suppliers.memoize(() -> DatasetSplit.rowsOf(earlier, file.name()))::get,
                                            position));

                    position += split.rowCount().orElse(split.byteSize() * MOST_ROWS_PER_BYTE);
                }
                parts.add(new Part(
                        file.name(),
                        file.format(),
                        splits,
                        restriction(file.found(), dataset, periods, columns, expressions)));
            }
            return new FileTable(dataset.id().value(), columns, parts);
        } catch (DaybookException e) {
            throw site.adopt(e);
        }
    }

    private static List<OpenedFile> openAll(
            Dataset dataset, List<FoundFile> found, Collection<Wanted> wanted, FileCache cache) {
        // The first faulty file is the same however the threads are timed.
        List<Supplier<OpenedFile>> outcomes = found.parallelStream()
                .<Supplier<OpenedFile>>map(file -> {
                    try {
                        OpenedFile opened = OpenedFile.open(file, dataset, wanted, cache);
                        return () -> opened;
                    } catch (DaybookException e) {
                        return () -> {
                            throw e;
                        };
                    }
                })
                .toList();
        return outcomes.stream().map(Supplier::get).toList();
    }

    /** A file that was found for some of the run's periods contributes the rows of those alone. */
    private static RexNode restriction(
            FoundFile file, Dataset dataset, List<Period> periods, List<Column> columns, Expressions expressions) {
        boolean coversRun = file.periods().isEmpty()
                || (!periods.isEmpty() && file.periods().containsAll(periods));
        if (coversRun && file.serves() == null) {
            return expressions.bool(true);
        }
        int index = Column.indexOf(columns, dataset.periodColumn());
        RexNode column = expressions.ref(index, columns.get(index).type());
        return file.serves() == null
                ? new PeriodConditions(expressions, file.scheme().calendars()).within(column, file.periods())
                : expressions.call(
                        new ServedPeriod(file.scheme(), file.serves()), ColumnType.BOOLEAN, null, List.of(column));
    }

    // Plans use tables as keys, and one with thousands of files must not be compared part by part.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
