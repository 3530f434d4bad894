package dev.daybook.planner.yaml;

import com.google.common.collect.ImmutableList;
import dev.daybook.planner.definition.Aggregation;
import dev.daybook.planner.definition.AsOf;
import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.PeriodWindow;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.Column;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the parts that several operations share: references, joins, assignments and aggregations. */
final class ClauseReader {
    private static final List<String> REFERENCE_KEYS =
            List.of("dataset_id", "dataset_version", "as_of", "period", "allow_empty");
    private static final List<String> JOIN_KEYS = ImmutableList.<String>builder()
            .add("alias", "on", "required", "source_selector", "aggregation")
            .addAll(REFERENCE_KEYS)
            .build();
    private static final List<String> ASSIGNMENT_KEYS = List.of("column", "expression", "type", "precision", "scale");
    private static final List<String> AGGREGATION_KEYS = List.of("group_by", "aggregations");

    private ClauseReader() {}

    static DatasetReference reference(Value value) {
        return reference(value.fields(REFERENCE_KEYS));
    }

    private static DatasetReference reference(Fields fields) {

        return new DatasetReference(
                fields.required("dataset_id").text(),
                fields.optional("dataset_version")
                        .flatMap(value -> value.number(1, Integer.MAX_VALUE))
                        .orElse(null),
                fields.optional("as_of")
                        .flatMap(value -> value.choice(EnumSet.allOf(AsOf.class)))
                        .orElse(AsOf.PERIOD_START),
                fields.optional("period")
                        .flatMap(value -> value.choice(EnumSet.complementOf(EnumSet.of(PeriodWindow.CURRENT))))
                        .orElse(PeriodWindow.CURRENT),
                fields.flag("allow_empty", false));
    }

    static Join join(Value value) {
        Fields fields = value.fields(JOIN_KEYS);
        if (value.peek("alias").text().value().equalsIgnoreCase("run")) {
            value.reject(
                    "uses the alias \"run\", which stands for the run itself, as in run.period", "Choose another.");
        }
        return new Join(
                fields.required("alias").text(),
                reference(fields),
                fields.required("on").condition(),
                fields.flag("required", true),
                fields.condition("source_selector"),
                nestedAggregation(fields));
    }

    static Assignment assignment(Value value) {
        Fields fields = value.fields(ASSIGNMENT_KEYS);
        return new Assignment(
                fields.required("column").text(),
                fields.required("expression").expression(),
                TypeReader.read(fields).orElse(null));
    }

    static List<Assignment> assignments(Value list) {
        List<Assignment> assignments =
                columnList(list).stream().map(ClauseReader::assignment).toList();
        list.report().requireDistinct(assignments.stream().map(Assignment::column), "assigns the column");
        return assignments;
    }

    /** The {@code aggregation} of an append or a join. */
    static @Nullable Aggregation nestedAggregation(Fields owner) {
        return owner.optional("aggregation")
                .map(value -> aggregation(value.fields(AGGREGATION_KEYS)))
                .orElse(null);
    }

    static Aggregation aggregation(Fields fields) {
        return new Aggregation(groupBy(fields), assignments(fields.required("aggregations")));
    }

    static List<Text> groupBy(Fields fields) {
        List<Text> groupBy =
                fields.listOrStandIn("group_by").stream().map(Value::text).toList();
        fields.report().requireDistinct(groupBy.stream(), "groups by");
        return groupBy;
    }

    /** A list with an entry for each of some columns. */
    static List<Value> columnList(Value list) {
        return list.atMost(Column.MAX_COUNT, list.nonEmptyList());
    }
}
