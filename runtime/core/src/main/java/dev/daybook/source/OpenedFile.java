package dev.daybook.source;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.adapters.io.Split;
import dev.daybook.cache.FileCache;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dataset's file whose footer or header has been read. */
final class OpenedFile {
    private final FoundFile found;
    private final String format;
    private final DataFile data;
    private final boolean selfDescribing;
    private final ListMultimap<String, Integer> positions = ArrayListMultimap.create();
    private final Map<String, @Nullable String> pathValues;

    private OpenedFile(
            FoundFile found,
            String format,
            boolean selfDescribing,
            DataFile data,
            Map<String, @Nullable String> pathValues) {
        this.found = found;
        this.format = format;
        this.selfDescribing = selfDescribing;
        this.data = data;
        this.pathValues = pathValues;
        for (int position = 0; position < data.columns().size(); position++) {
            positions.put(Column.key(data.columns().get(position).name()), position);
        }
    }

    static OpenedFile open(FoundFile found, Dataset dataset, Collection<Wanted> wanted, FileCache cache) {
        if (found.table() != null) {
            return openTable(found, found.table(), wanted);
        }
        DataLoader loader = Formats.loader(found.name());
        if (!loader.isSelfDescribing() && dataset.columns().isEmpty()) {
            throw Fault.of(ErrorCode.INVALID_DEFINITION, found.name() + " does not say what types its columns have")
                    .withHint(
                            "Declare them under \"columns\", as in {name: amount, type: decimal, precision: 18, scale: 2}.")
                    .toException();
        }
        Map<String, @Nullable String> pathValues = new HashMap<>();
        if (found.suppliedPeriod() != null) {
            pathValues.put(SystemColumn.PERIOD.columnName(), found.suppliedPeriod());
        }
        found.folderValues().forEach((key, value) -> pathValues.put(Column.key(key), value));
        List<LoadRequest.Expected> expected = wanted.stream()
                .map(column -> new LoadRequest.Expected(
                        column.header(),
                        column.typeOrUsual(dataset),
                        column.required() && !pathValues.containsKey(Column.key(column.name()))))
                .toList();
        try {
            return new OpenedFile(
                    found,
                    loader.endings().get(0).substring(1),
                    loader.isSelfDescribing(),
                    cache.open(
                            loader,
                            new LoadRequest(
                                    found.path(),
                                    found.name(),
                                    expected,
                                    Formats.optionsFor(loader, found.options(), found.name()))),
                    pathValues);
        } catch (IOException e) {
            throw SystemFaults.reading(found.name(), e);
        }
    }

    private static OpenedFile openTable(FoundFile found, RemoteTable table, Collection<Wanted> wanted) {
        Map<String, ColumnType> declared = new HashMap<>();
        for (Wanted column : wanted) {
            if (column.type() != null) {
                declared.put(Column.key(column.name()), column.type());
            }
        }
        try {
            return new OpenedFile(found, "database", true, Formats.databases().open(table, declared), Map.of());
        } catch (IOException e) {
            throw SystemFaults.reading(found.name(), e);
        }
    }

    FoundFile found() {
        return found;
    }

    String name() {
        return found.name();
    }

    String format() {
        return format;
    }

    List<Split> splits() {
        return data.splits();
    }

    /** Its own columns, and then those that its folders supply. */
    List<String> columnNames() {
        return Stream.concat(Column.names(data.columns()).stream(), found.folderValues().keySet().stream())
                .toList();
    }

    /** Where the file stores a column, or -1. */
    int position(Wanted column) {
        // A dataset's Parquet files may have clean names where its exports have headings.
        boolean byName = selfDescribing && positions.containsKey(Column.key(column.name()));
        List<Integer> matches = positions.get(Column.key(byName ? column.name() : column.header()));
        if (matches.size() > 1) {
            throw Fault.of(ErrorCode.BAD_DATA, name() + " has more than one column named \"" + column.name() + "\"")
                    .withHint("Names are matched without regard to case.")
                    .toException();
        }
        return matches.isEmpty() ? -1 : matches.get(0);
    }

    ColumnType type(int position) {
        return data.columns().get(position).type();
    }

    /** Writers give a column of nothing but NULLs whatever type they like. */
    boolean isAllNull(int position) {
        return splits().stream().noneMatch(split -> split.statistics(position).mayHaveValues());
    }

    boolean has(Wanted column) {
        return position(column) >= 0 || pathValues.containsKey(Column.key(column.name()));
    }

    @Nullable
    String pathValue(Wanted column) {
        return pathValues.get(Column.key(column.name()));
    }
}
