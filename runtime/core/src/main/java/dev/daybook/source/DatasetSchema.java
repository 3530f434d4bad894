package dev.daybook.source;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Settles a dataset's columns from its definition and its files, and checks that each file can supply them. */
final class DatasetSchema {
    private final Dataset dataset;
    private final List<OpenedFile> files;

    /** A column of the table. */
    record Settled(Wanted wanted, ColumnType type) {}

    private DatasetSchema(Dataset dataset, List<OpenedFile> files) {
        this.dataset = dataset;
        this.files = files;
    }

    static List<Settled> settle(Dataset dataset, Map<String, Wanted> known, List<OpenedFile> files) {
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        if (dataset.columns().isEmpty() && !dataset.isRegistered()) {
            for (OpenedFile file : files) {
                for (String name : file.columnNames()) {
                    if (SystemColumn.named(name).isEmpty()) {
                        wanted.computeIfAbsent(Column.key(name), key -> known.getOrDefault(key, Wanted.found(name)));
                    }
                }
            }
        }
        if (wanted.size() > Column.MAX_COUNT) {
            throw Fault.of(ErrorCode.LIMIT_EXCEEDED, "its files have more than 10,000 columns")
                    .withHint("Declare the ones to read under \"columns\".")
                    .toException();
        }
        known.forEach(wanted::putIfAbsent);
        DatasetSchema schema = new DatasetSchema(dataset, files);
        Faults faults = new Faults();
        List<Settled> columns = new ArrayList<>();
        for (Wanted column : wanted.values()) {
            faults.attempt(() -> schema.settle(column))
                    .flatMap(Function.identity())
                    .ifPresent(columns::add);
        }
        faults.throwIfAny();
        return columns;
    }

    private Optional<Settled> settle(Wanted column) {
        List<OpenedFile> lacking =
                files.stream().filter(file -> !file.has(column)).toList();
        if (column.required() && !lacking.isEmpty()) {
            throw missing(column, lacking).toException();
        }
        if (lacking.size() == files.size() && !column.declared()) {
            return Optional.empty();
        }
        List<OpenedFile> storing =
                files.stream().filter(file -> file.position(column) >= 0).toList();
        ColumnType type = column.type() != null ? column.type() : inferredType(column, storing);
        for (OpenedFile file : storing) {
            int position = file.position(column);
            if (!Conversions.canConvert(file.type(position), type) && !file.isAllNull(position)) {
                throw Fault.of(
                                ErrorCode.TYPE_MISMATCH,
                                "column \"" + column.name() + "\" must be " + type + ", but is " + file.type(position)
                                        + " in " + file.name())
                        .toException();
            }
        }
        return Optional.of(new Settled(column, type));
    }

    private ColumnType inferredType(Wanted column, List<OpenedFile> storing) {
        Map<ColumnType, OpenedFile> types = typesOf(column, storing.stream());
        if (types.size() > 1) {
            Map<ColumnType, OpenedFile> telling =
                    typesOf(column, storing.stream().filter(file -> !file.isAllNull(file.position(column))));
            types = telling.isEmpty() || widest(types.keySet()).isPresent() ? types : telling;
        }
        if (types.isEmpty()) {
            return column.typeOrUsual(dataset);
        }
        Optional<ColumnType> widest = widest(types.keySet());
        if (widest.isEmpty()) {
            String found = types.entrySet().stream()
                    .map(each -> each.getKey() + " in " + each.getValue().name())
                    .collect(joining(", "));
            throw Fault.of(
                            ErrorCode.TYPE_MISMATCH,
                            "no type holds all values of column \"" + column.name() + "\": it is " + found)
                    .withHint("Declare the dataset's columns, with the type to convert it to.")
                    .toException();
        }
        boolean placesInTime = column.declared();
        boolean dated = Conversions.keepsOrder(widest.get(), ColumnType.DATE);
        boolean isIdentifier = column.name().equalsIgnoreCase(SystemColumn.PERIOD.columnName()) && !dated;
        return isIdentifier || (placesInTime && !dated) ? column.typeOrUsual(dataset) : widest.get();
    }

    private static Map<ColumnType, OpenedFile> typesOf(Wanted column, Stream<OpenedFile> storing) {
        Map<ColumnType, OpenedFile> types = new LinkedHashMap<>();
        storing.forEach(file -> types.putIfAbsent(file.type(file.position(column)), file));
        return types;
    }

    private static Optional<ColumnType> widest(Set<ColumnType> types) {
        Optional<ColumnType> widest = types.stream().findFirst();
        for (ColumnType type : types) {
            widest = widest.flatMap(known -> Conversions.widen(known, type));
        }
        return widest;
    }

    private Fault missing(Wanted column, List<OpenedFile> lacking) {
        OpenedFile first = lacking.get(0);
        String others = lacking.size() == 1 ? "" : " (nor do " + (lacking.size() - 1) + " more of its files)";
        boolean placesInTime = PeriodConditions.columnsOf(dataset).stream().anyMatch(column.name()::equalsIgnoreCase);
        String advice = placesInTime
                ? "It places each row in time. A dataset without it is a \"temporal_mode: snapshot\"."
                : "A column that is declared \"optional: true\" reads NULL from files that lack it.";
        return Fault.of(ErrorCode.COLUMN_NOT_FOUND, first.name() + " has no column \"" + column.name() + "\"" + others)
                .withHint(Suggestions.hint(column.name(), first.columnNames()) + "\n" + advice);
    }
}
