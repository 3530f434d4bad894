package dev.daybook.planner.definition;

import dev.daybook.planner.type.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** How operations compute columns, in the user's own words. */
public final class Workings {
    private Workings() {}

    /** The text behind each column that an operation computes, by {@link Column#key}. */
    public static Map<String, String> of(Operation operation) {
        Map<String, String> texts = new LinkedHashMap<>();
        Consumer<Assignment> add = each ->
                texts.put(Column.key(each.column().value()), each.expression().value());
        if (operation instanceof Update update) {
            update.assignments().forEach(add);
        } else if (operation instanceof Copy copy) {
            copy.change().assignments().forEach(add);
        } else if (operation instanceof Summarize summarize) {
            summarize.aggregation().aggregations().forEach(add);
        } else if (operation instanceof Allocate allocate) {
            allocate.amounts()
                    .forEach(name -> texts.put(Column.key(name.value()), name + " shared by " + allocate.weight()));
            allocate.assignments().forEach(add);
        } else if (operation instanceof Append append) {
            if (append.aggregation() != null) {
                append.aggregation().aggregations().forEach(add);
            }
            if (append.columns() != null) {
                mapColumns(append.columns(), texts);
            }
        }
        return texts;
    }

    /** A column that only renames an aggregate keeps the aggregate's text. */
    private static void mapColumns(List<AppendColumn> columns, Map<String, String> texts) {
        Map<String, String> aggregates = Map.copyOf(texts);
        texts.clear();
        for (AppendColumn column : columns) {
            String name = Column.key(column.name().value());
            if (column instanceof AppendColumn.Computed pair) {
                String text = pair.assignment().expression().value();
                texts.put(name, aggregates.getOrDefault(Column.key(text), text));
            } else if (aggregates.containsKey(name)) {
                texts.put(name, aggregates.get(name));
            }
        }
    }
}
