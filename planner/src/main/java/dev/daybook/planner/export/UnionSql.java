package dev.daybook.planner.export;

import com.google.common.collect.Iterables;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * SQL for a union whose rows come input by input. Its first key numbers the inputs, those of earlier unions included,
 * and the inputs share the other keys where their types allow. So a chain of unions does not gather keys.
 */
final class UnionSql {
    private UnionSql() {}

    static Relation write(ScriptWriter script, List<Relation> inputs, List<Column> columns) {
        List<Relation.Key> keys =
                new ArrayList<>(List.of(new Relation.Key(script.freshColumn("branch", ColumnType.INTEGER))));
        List<Map<Integer, String>> placed = new ArrayList<>();
        int branches = 0;
        for (Relation input : inputs) {
            boolean numbered = input.branches() > 0;
            Map<Integer, String> own = new HashMap<>();
            own.put(
                    0,
                    numbered ? input.order().get(0).column() + " + " + branches : "CAST(" + branches + " AS BIGINT)");
            branches += Math.max(1, input.branches());
            int place = 1;
            for (Relation.Key key : Iterables.skip(input.order(), numbered ? 1 : 0)) {
                while (place < keys.size() && !keys.get(place).sortsLike(key)) {
                    place++;
                }
                if (place == keys.size()) {
                    keys.add(new Relation.Key(
                            script.freshColumn("place", key.column().type()), key.descending(), key.nullsFirst()));
                }
                own.put(place++, key.column().value());
            }
            placed.add(own);
        }
        List<Term> named = columns.stream()
                .map(column -> script.freshColumn(column.name(), column.type()))
                .toList();
        List<String> parts = new ArrayList<>();
        for (Relation input : inputs) {
            List<String> items = new ArrayList<>();
            input.columns().forEach(column -> items.add(column + " AS " + named.get(items.size())));
            for (int place = 0; place < keys.size(); place++) {
                Term key = keys.get(place).column();
                items.add(placed.get(parts.size())
                                .getOrDefault(place, script.target().cast("NULL", key.type())) + " AS " + key);
            }
            parts.add("SELECT " + String.join(",\n  ", items) + "\nFROM " + input.from());
        }
        return script.view(
                "combined",
                String.join("\nUNION ALL\n", parts),
                named,
                keys,
                branches,
                inputs.stream().mapToInt(Relation::weight).sum());
    }
}
