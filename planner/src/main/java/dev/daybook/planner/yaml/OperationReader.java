package dev.daybook.planner.yaml;

import com.google.common.collect.ImmutableList;
import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.AppendColumn;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.Delete;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.SortKey;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.Unreadable;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Allocation;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one entry of a project's {@code operations}. */
final class OperationReader {

    private static final List<String> COMMON_KEYS = List.of("type", "name", "description");

    private static final List<String> TABLE_KEYS = List.of("datasource_id", "table");

    private enum Type {
        UPDATE("selector", "joins", "assignments"),
        COPY("selector", "joins", "assignments"),
        ALLOCATE("selector", "to", "weight", "amounts", "assignments"),
        ASSERT("selector", "condition", "group_by", "severity"),
        DELETE("selector"),
        AGGREGATE("selector", "group_by", "aggregations", "keep_details"),
        APPEND("source", "source_selector", "aggregation", "columns"),
        OUTPUT("selector", "columns", "include_deleted", "order_by", "destination", "options", "register_as_dataset");

        private final ImmutableList<String> keys;

        Type(String... ownKeys) {
            keys = ImmutableList.<String>builder()
                    .addAll(COMMON_KEYS)
                    .add(ownKeys)
                    .build();
        }
    }

    private OperationReader() {}

    static Operation read(int number, Value entry) {
        Text type = entry.peek("type").text();
        String name = entry.peek("name").text().value();
        Header header = new Header(
                number,
                type.value().isEmpty() ? "no type" : type.value().toLowerCase(Locale.ROOT),
                name.isEmpty() ? null : name,
                type.location());
        Report report = entry.report().forOperation(header);
        Value operation = entry.reportingTo(report);
        Optional<Operation> read = typeOf(operation).map(known -> read(known, header, operation.fields(known.keys)));
        return read.filter(whole -> !report.isSpoiled())
                .orElseGet(() -> new Unreadable(
                        header, assignedColumns(entry), read.map(Remainder::of).orElse(null)));
    }

    private static Optional<Type> typeOf(Value operation) {
        Value type = operation.peek("type").reportingTo(operation.report());
        if (type.node() == null) {
            operation.reject(
                    "lacks the key \"type\"",
                    "Start it like {type: delete}, with update, delete, aggregate, append, copy, allocate, assert or output.");
            return Optional.empty();
        }

        return type.choice(EnumSet.allOf(Type.class));
    }

    private static Operation read(Type type, Header header, Fields fields) {
        fields.optional("name").ifPresent(Value::raw);
        fields.description();
        return switch (type) {
            case UPDATE -> update(header, fields);
            case COPY -> new Copy(update(header, fields));
            case ALLOCATE ->
                new Allocate(
                        header,
                        fields.condition("selector"),
                        driver(fields.required("to")),
                        fields.required("weight").expression(),
                        columnNames(fields.required("amounts")),
                        fields.optional("assignments")
                                .map(ClauseReader::assignments)
                                .orElse(List.of()));
            case ASSERT ->
                new Assert(
                        header,
                        fields.condition("selector"),
                        fields.required("condition").condition(),
                        ClauseReader.groupBy(fields),
                        fields.optional("severity")
                                .flatMap(value -> value.choice(EnumSet.allOf(Assert.Severity.class)))
                                .orElse(Assert.Severity.ERROR));
            case DELETE -> new Delete(header, fields.condition("selector"));
            case AGGREGATE ->
                new Summarize(
                        header,
                        fields.condition("selector"),
                        ClauseReader.aggregation(fields),
                        fields.flag("keep_details", true));
            case APPEND ->
                new Append(
                        header,
                        ClauseReader.reference(fields.required("source")),
                        fields.condition("source_selector"),
                        ClauseReader.nestedAggregation(fields),
                        fields.optional("columns")
                                .map(OperationReader::appendColumns)
                                .orElse(null));
            case OUTPUT -> output(header, fields);
        };
    }

    private static Update update(Header header, Fields fields) {
        return new Update(
                header,
                fields.condition("selector"),
                joins(fields),
                ClauseReader.assignments(fields.required("assignments")));
    }

    private static Join driver(Value to) {
        Join join = ClauseReader.join(to);
        if (!join.required()) {
            to.reject(
                    "allocates with \"required: false\"",
                    "The amounts of a row with no match would be lost. Leave such rows out with the selector.");
        }
        if (join.alias().value().equalsIgnoreCase(Allocation.PART)) {
            to.reject(
                    "uses the alias \"" + join.alias() + "\", which names the parts of the amounts", "Choose another.");
        }
        return join;
    }

    private static List<Join> joins(Fields fields) {
        List<Join> joins =
                fields.listOrStandIn("joins").stream().map(ClauseReader::join).toList();
        fields.report().requireDistinct(joins.stream().map(Join::alias), "uses the alias");
        return joins;
    }

    private static List<AppendColumn> appendColumns(Value list) {
        List<AppendColumn> columns = ClauseReader.columnList(list).stream()
                .<AppendColumn>map(entry -> entry.isMapping()
                        ? new AppendColumn.Computed(ClauseReader.assignment(entry))
                        : new AppendColumn.Kept(entry.text()))
                .toList();
        list.report().requireDistinct(columns.stream().map(AppendColumn::name), "lists the column");
        return columns;
    }

    private static List<Text> columnNames(Value list) {
        List<Text> columns =
                ClauseReader.columnList(list).stream().map(Value::text).toList();
        list.report().requireDistinct(columns.stream(), "lists the column");
        return columns;
    }

    private static Output output(Header header, Fields fields) {
        Text selector = fields.condition("selector");
        List<Text> columns =
                fields.optional("columns").map(OperationReader::columnNames).orElse(null);
        boolean includeDeleted = fields.flag("include_deleted", false);
        List<SortKey> orderBy =
                fields.list("order_by").stream().map(SortKeyReader::read).toList();
        Text registerAs =
                fields.optional("register_as_dataset").map(Value::text).orElse(null);
        Value written = registerAs == null
                ? fields.required("destination")
                : fields.optional("destination").orElse(null);
        Text datasourceId = null;
        Text destination = null;
        if (written != null
                && TABLE_KEYS.stream().anyMatch(key -> written.peek(key).node() != null)) {
            Fields table = written.fields(TABLE_KEYS);
            datasourceId = table.required("datasource_id").text();
            destination = table.required("table").text();
            fields.optional("options").ifPresent(options -> options.reject("has options, but a table takes none", ""));
        } else if (written != null) {
            destination = written.text();
        }
        return new Output(
                header,
                selector,
                columns,
                includeDeleted,
                orderBy,
                datasourceId,
                destination,
                registerAs,
                fields.options());
    }

    private static List<String> assignedColumns(Value operation) {
        return Stream.of(
                        operation.peek("assignments"),
                        operation.peek("aggregations"),
                        operation.peek("aggregation").peek("aggregations"),
                        operation.peek("columns"))
                .flatMap(list -> list.isMapping() ? Stream.of(list) : list.list().stream())
                .map(entry -> entry.peek("column").text().value())
                .filter(column -> !column.isEmpty())
                .distinct()
                .toList();
    }
}
