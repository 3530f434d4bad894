package dev.daybook.tests.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;

/** Writes a pipeline as a user would define it. */
final class PipelineYaml {
    private PipelineYaml() {}

    static String of(Pipeline pipeline) {
        StringBuilder yaml = new StringBuilder();
        for (Table table : pipeline.tables()) {
            yaml.append("dataset: {id: %s, temporal_mode: %s}\n---\n"
                    .formatted(table.id(), table.hasPeriods() ? "period" : "snapshot"));
        }
        yaml.append("project:\n  id: %s\n  input: {dataset_id: %s}\n  operations:\n"
                .formatted(Pipeline.ID, pipeline.input().id()));
        for (int number = 1; number <= pipeline.steps().size(); number++) {
            yaml.append("    - {%s} # %d\n".formatted(step(pipeline.steps().get(number - 1), number), number));
        }
        return yaml.toString();
    }

    private static String step(Step step, int number) {
        if (step instanceof Step.Windowed windowed) {
            return step(windowed.step(), number);
        } else if (step instanceof Step.Update update) {
            return "type: update" + update(update);
        } else if (step instanceof Step.Copy copy) {
            return "type: copy" + update(copy.update());
        } else if (step instanceof Step.Allocate allocate) {
            return "type: allocate" + condition("selector", allocate.selector()) + ", to: " + lookup(allocate.to())
                    + ", weight: " + quoted(allocate.weight()) + list("amounts", allocate.amounts(), Field::name)
                    + list("assignments", allocate.assignments(), PipelineYaml::assignment);
        } else if (step instanceof Step.Assert assertion) {
            return "type: assert" + condition("selector", assertion.selector()) + ", condition: "
                    + quoted(assertion.condition()) + list("group_by", assertion.keys(), Field::name);
        } else if (step instanceof Step.Delete delete) {
            return "type: delete" + condition("selector", delete.selector());
        } else if (step instanceof Step.Aggregate aggregate) {
            return "type: aggregate" + condition("selector", aggregate.selector()) + ", "
                    + grouping(aggregate.grouping()) + ", keep_details: " + aggregate.keepDetails();
        } else if (step instanceof Step.Append append) {
            return "type: append, source: {dataset_id: "
                    + append.source().table().id() + "}" + source(append.source())
                    + list("columns", append.columns(), PipelineYaml::appendColumn);
        }
        Step.Output output = (Step.Output) step;
        return "type: output, destination: " + Pipeline.destination(number) + condition("selector", output.selector())
                + (output.listed() ? list("columns", output.columns(), name -> name) : "")
                + list("order_by", output.order(), PipelineYaml::ordering) + ", include_deleted: "
                + output.includeDeleted();
    }

    private static String update(Step.Update update) {
        return condition("selector", update.selector())
                + list("joins", update.lookups(), PipelineYaml::lookup)
                + list("assignments", update.assignments(), PipelineYaml::assignment);
    }

    private static String lookup(Step.Lookup lookup) {
        return "{alias: %s, dataset_id: %s, on: %s%s%s}"
                .formatted(
                        lookup.alias(),
                        lookup.source().table().id(),
                        quoted(lookup.on()),
                        lookup.required() ? "" : ", required: false",
                        source(lookup.source()));
    }

    private static String source(Step.Source source) {
        Step.Grouping grouping = source.grouping();
        return condition("source_selector", source.selector())
                + (grouping == null ? "" : ", aggregation: {" + grouping(grouping) + "}");
    }

    private static String grouping(Step.Grouping grouping) {
        return "group_by: " + grouping.keys().stream().map(Field::name).toList()
                + list("aggregations", grouping.aggregations(), PipelineYaml::assignment);
    }

    private static String appendColumn(Step.Assign assign) {
        String name = assign.field().name();
        return assign.expression().sql().equals(name) ? name : assignment(assign);
    }

    private static String assignment(Step.Assign assign) {
        Type type = assign.field().type();
        String digits =
                type.sort() == Type.Sort.DECIMAL ? ", precision: " + type.precision() + ", scale: " + type.scale() : "";
        return "{column: %s, expression: %s%s}"
                .formatted(
                        assign.field().name(),
                        quoted(assign.expression()),
                        assign.target() == Step.Target.DECLARED ? ", type: " + type.name() + digits : "");
    }

    private static String ordering(Step.Ordering key) {
        return key.field().name()
                + (key.descending() ? " desc" : "")
                + (key.nullsFirst() ? " nulls first" : " nulls last");
    }

    private static String condition(String key, Expression condition) {
        return condition.equals(Expression.ALWAYS) ? "" : ", " + key + ": " + quoted(condition);
    }

    private static <T> String list(String key, List<T> items, Function<T, String> text) {
        return items.isEmpty() ? "" : items.stream().map(text).collect(joining(", ", ", " + key + ": [", "]"));
    }

    private static String quoted(Expression expression) {
        return '"' + expression.sql() + '"';
    }
}
