package dev.daybook.planner.builder;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An operation, a dataset, or a part of either. Each method returns a new clause. */
public final class Clause {
    private final ImmutableMap<String, Object> entries;

    private Clause(ImmutableMap<String, Object> entries) {
        this.entries = entries;
    }

    public static Clause of(String key, Object value) {
        return new Clause(ImmutableMap.of()).with(key, value);
    }

    public static Clause dataset(String id, TemporalMode mode) {
        return of("id", id).with("temporal_mode", mode);
    }

    /** A project's input, or an append's source. */
    public static Clause reference(String datasetId) {
        return of("dataset_id", datasetId);
    }

    public static Clause join(String alias, String datasetId, String on) {
        return reference(datasetId).with("alias", alias).with("on", on);
    }

    public static Clause update(Clause... joins) {
        return of("type", "update").with("joins", List.of(joins));
    }

    public static Clause copy(Clause... joins) {
        return update(joins).with("type", "copy");
    }

    public static Clause delete() {
        return of("type", "delete");
    }

    public static Clause aggregate(String... groupBy) {
        return of("type", "aggregate").with("group_by", List.of(groupBy));
    }

    public static Clause append(Clause source) {
        return of("type", "append").with("source", source);
    }

    public static Clause allocate(Clause to, String weight, String... amounts) {
        return of("type", "allocate").with("to", to).with("weight", weight).with("amounts", List.of(amounts));
    }

    public static Clause check(String condition) {
        return of("type", "assert").with("condition", condition);
    }

    /** An output that registers under a name. With no columns it has all of them. */
    public static Clause output(String name, String... columns) {
        Clause output = of("type", "output").with("register_as_dataset", name);
        return columns.length == 0 ? output : output.with("columns", List.of(columns));
    }

    /** Sets any key. A value is a string, number, boolean, enum constant or clause, or a list or map of those. */
    public Clause with(String key, Object value) {
        return new Clause(ImmutableMap.<String, Object>builder()
                .putAll(entries)
                .put(key, value)
                .buildKeepingLast());
    }

    public Clause where(String selector) {
        return with("selector", selector);
    }

    /** Adds an assignment, or to an aggregate an aggregation. */
    public Clause set(String column, String expression) {
        return assigning(of("column", column).with("expression", expression));
    }

    public Clause set(String column, ColumnType type, String expression) {
        return assigning(of("column", column).with("expression", expression).typed(type));
    }

    /** Declares a column of a dataset. */
    public Clause column(String name, ColumnType type) {
        return adding("columns", of("name", name).typed(type));
    }

    private Clause assigning(Clause assignment) {
        return adding(entries.containsKey("group_by") ? "aggregations" : "assignments", assignment);
    }

    private Clause typed(ColumnType type) {
        Clause typed = with("type", type.kind());
        return type.kind() == ColumnType.Kind.DECIMAL
                ? typed.with("precision", type.precision()).with("scale", type.scale())
                : typed;
    }

    private Clause adding(String key, Clause item) {
        List<Object> items = new ArrayList<>(entries.get(key) instanceof List<?> earlier ? earlier : List.of());
        items.add(item);
        return with(key, items);
    }

    /** Only maps, lists and scalars. */
    static Object plain(Object value) {
        if (value instanceof Clause clause) {
            return plain(clause.entries);
        } else if (value instanceof Map<?, ?> map) {
            return new LinkedHashMap<>(Maps.transformValues(map, Clause::plain));
        } else if (value instanceof List<?> list) {
            return new ArrayList<>(Lists.transform(list, Clause::plain));
        }
        return value instanceof Enum<?> constant ? Ascii.toLowerCase(constant.name()) : value;
    }
}
