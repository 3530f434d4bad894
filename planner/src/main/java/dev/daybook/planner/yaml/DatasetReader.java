package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DeclaredColumn;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code dataset} document. */
final class DatasetReader {
    private static final List<String> KEYS = List.of(
            "id",
            "version",
            "status",
            "description",
            "temporal_mode",
            "period_level",
            "period_column",
            "calendar_id",
            "resolver_id",
            "natural_key_columns",
            "columns",
            "options");
    private static final List<String> COLUMN_KEYS =
            List.of("name", "type", "precision", "scale", "nullable", "optional", "header", "description");
    private static final Set<ColumnType> PERIOD_TYPES =
            Set.of(ColumnType.STRING, ColumnType.DATE, ColumnType.TIMESTAMP);

    private DatasetReader() {}

    /** Empty when it cannot be told which version of which dataset this is. */
    static Optional<Dataset> read(Value document) {
        Fields fields = document.fields(KEYS);
        Text id = fields.required("id").text();
        Optional<Integer> version = fields.optional("version")
                .map(value -> value.number(1, Integer.MAX_VALUE))
                .orElse(Optional.of(1));
        String description = fields.description();
        boolean active = fields.optional("status")
                .flatMap(value -> value.word(List.of("active", "disabled")))
                .orElse("active")
                .equals("active");
        TemporalMode mode = fields.required("temporal_mode")
                .choice(EnumSet.allOf(TemporalMode.class))
                .orElse(TemporalMode.PERIOD);
        PeriodLevel level = fields.optional("period_level")
                .flatMap(value -> value.choice(EnumSet.allOf(PeriodLevel.class)))
                .orElse(PeriodLevel.MONTH);
        List<DeclaredColumn> columns =
                fields.optional("columns").map(DatasetReader::columns).orElse(List.of());
        String periodColumn = fields.optional("period_column")
                .map(value -> periodColumn(value, mode, columns))
                .orElse(SystemColumn.PERIOD.columnName());
        Text calendarId = idOf(fields, "calendar_id");
        Text resolverId = idOf(fields, "resolver_id");
        List<String> naturalKey = naturalKey(fields, columns, periodColumn);
        Map<String, String> options = fields.options();
        return version.filter(number -> !id.value().isEmpty())
                .map(number -> new Dataset(
                        id,
                        number,
                        active,
                        mode,
                        level,
                        periodColumn,
                        calendarId,
                        resolverId,
                        naturalKey,
                        columns,
                        options,
                        description));
    }

    private static @Nullable Text idOf(Fields fields, String key) {
        return fields.optional(key)
                .map(Value::text)
                .filter(text -> !text.value().isEmpty())
                .orElse(null);
    }

    private static List<DeclaredColumn> columns(Value list) {
        List<DeclaredColumn> columns = list.atMost(Column.MAX_COUNT, list.list()).stream()
                .map(DatasetReader::column)
                .toList();
        list.report().requireDistinct(columns.stream().map(DeclaredColumn::name), "declares the column");
        return columns;
    }

    private static DeclaredColumn column(Value entry) {
        Fields fields = entry.fields(COLUMN_KEYS);
        Text name = fields.required("name").text();
        Optional<ColumnType> type = fields.required("type").node() == null ? Optional.empty() : TypeReader.read(fields);
        SystemColumn.named(name.value())
                .map(system -> system.column().type())
                .filter(proper -> type.isPresent() && !type.get().equals(proper))
                .ifPresent(proper -> entry.report()
                        .reject(
                                name,
                                "declares the system column \"" + name + "\" as " + type.orElseThrow(),
                                "Its type is " + proper + "."));
        return new DeclaredColumn(
                name,
                type.orElse(ColumnType.STRING),
                fields.flag("nullable", true),
                fields.flag("optional", false),
                fields.optional("header").map(Value::text).orElse(name).value(),
                fields.description());
    }

    private static String periodColumn(Value value, TemporalMode mode, List<DeclaredColumn> columns) {
        Text name = value.text();
        if (mode != TemporalMode.PERIOD) {
            value.report()
                    .reject(
                            name,
                            "has a period_column, which would not filter its rows",
                            "Set temporal_mode: period, or remove period_column.");
        }
        columns.stream()
                .filter(column -> column.name().value().equalsIgnoreCase(name.value()))
                .filter(column -> !PERIOD_TYPES.contains(column.type()))
                .forEach(column -> value.report()
                        .reject(
                                name,
                                "takes its periods from a column of type " + column.type(),
                                "A period_column is a string, a date or a timestamp."));
        return name.value();
    }

    private static List<String> naturalKey(Fields fields, List<DeclaredColumn> columns, String periodColumn) {
        List<Text> names =
                fields.list("natural_key_columns").stream().map(Value::text).toList();
        List<String> declared =
                columns.stream().map(column -> column.name().value()).toList();
        Set<String> readable = Stream.concat(declared.stream(), Stream.of(periodColumn, "_period_from", "_period_to"))
                .map(Column::key)
                .collect(Collectors.toSet());
        // After a fault, the declared names may be incomplete.
        boolean complete = !declared.isEmpty() && !declared.contains("");
        for (Text name : names) {
            boolean known = readable.contains(Column.key(name.value()))
                    || SystemColumn.named(name.value()).isPresent();
            if (complete && !known && !name.value().isEmpty()) {
                fields.report()
                        .reject(fields.report()
                                .site(name)
                                .fault(
                                        ErrorCode.COLUMN_NOT_FOUND,
                                        "has the key column \"" + name + "\", which it does not declare")
                                .withHint(Suggestions.hint(name.value(), declared)));
            }
        }
        return names.stream().map(Text::value).toList();
    }
}
