package dev.daybook.planner.export;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rex.RexNode;

/** SQL for the pairing of a lookup or an allocation: a check of each distinct key's matches, and then a join. */
final class MatchSql {
    private final ScriptWriter script;
    private final Expressions expressions;
    private final Lookup.Match match;
    private final List<Integer> keyColumns;
    private final List<String> keyNames;

    MatchSql(ScriptWriter script, Expressions expressions, BiRel node, Lookup.Match match) {
        this.script = script;
        this.expressions = expressions;
        this.match = match;
        List<String> names = node.getLeft().getRowType().getFieldNames();
        this.keyColumns =
                Terms.columnsOf(match.condition()).get(0, names.size()).asList();
        this.keyNames = keyColumns.stream().map(names::get).toList();
    }

    Relation lookUp(Relation left, Relation right) {
        Relation rows = left;
        String guard = "TRUE";
        if (!match.guard().isAlwaysTrue()) {
            Select select = new Select(script, left);
            Relation guarded =
                    script.extend("selected", select, List.of(new ExpressionSql(select).condition(match.guard())));
            guard = guarded.last().value();
            rows = guarded.withColumns(left.columns());
        }
        Select counts = count(rows, guard, right);
        List<String> failures = new ArrayList<>();
        failures.add(failure(
                counts,
                " > 1",
                "finds more than one row",
                script.begin(match.site(), ErrorCode.LOOKUP_AMBIGUOUS).withHint(Lookup.HINT_IF_AMBIGUOUS)));
        if (match.required()) {
            failures.add(failure(
                    counts,
                    " = 0",
                    "finds no row",
                    script.begin(match.site(), ErrorCode.LOOKUP_MISSED).withHint(Lookup.HINT_IF_MISSED)));
        }
        script.add(counts.check(counts.first(failures)));
        Relation joined = rows.join("LEFT", right, guard + " AND " + on(rows, right, match.condition()));
        return script.extend(match.alias(), new Select(script, joined), List.of());
    }

    /** Each row with each of its matches, of which it must have one. */
    Relation pair(Relation left, Relation right) {
        Select counts = count(left, "TRUE", right);
        script.add(counts.check(failure(
                counts,
                " = 0",
                "finds no row",
                script.begin(match.site(), ErrorCode.BAD_DATA).withHint(Allocation.HINT_IF_UNMATCHED))));
        return left.join("INNER", right, on(left, right, match.condition())).thenBy(right.order());
    }

    /** Ends a message about a left row's matches, as in {@code of "rates" for currency = 'EUR'}. */
    String describe(Relation rows) {
        return script.target().text(" of \"" + match.dataset() + "\"") + " || "
                + Messages.row(
                        script.target(),
                        " for ",
                        keyNames,
                        keyColumns.stream().map(rows.columns()::get).toList());
    }

    private String failure(Select counts, String test, String finding, Fault begun) {
        return counts.failure(
                counts.input().last() + test, begun, script.target().text(finding) + " || " + describe(counts.input()));
    }

    /** A row for each distinct key, of whose left columns only the key's can be read, and then its number of matches. */
    private Select count(Relation left, String guard, Relation right) {
        List<Term> keys = keyColumns.stream().map(left.columns()::get).toList();
        List<Object> items = new ArrayList<>(keys);
        List<Relation.Key> order = new ArrayList<>();
        // Within one input this puts first the key that comes first, and it takes no sort.
        for (Term column : left.orderColumns()) {
            if (column.type().equals(ColumnType.INTEGER)) {
                order.add(new Relation.Key(script.freshColumn("earliest", column.type())));
                items.add(
                        "MIN(" + column + ") AS " + order.get(order.size() - 1).column());
            }
        }
        keys.forEach(key -> order.add(new Relation.Key(key)));
        Term size = script.freshColumn("size", ColumnType.INTEGER);
        order.add(new Relation.Key(size));
        items.add("COUNT(*) AS " + size);
        Relation distinct = script.view(
                "keys",
                "SELECT %s\nFROM %s WHERE %s%s\nHAVING COUNT(*) > 0"
                        .formatted(
                                Relation.list(items),
                                left.from(),
                                guard,
                                keys.isEmpty() ? "" : "\nGROUP BY " + Relation.list(keys)),
                left.columns(),
                order,
                0,
                left.weight());
        checkCondition(distinct, right);
        Relation marked = script.extend("found", new Select(script, right), List.of(new Term("1", ColumnType.INTEGER)));
        Relation pairs = distinct.join("LEFT", marked, on(left, right, match.condition()));
        Term matches = script.freshColumn("matches", ColumnType.INTEGER);
        String query = "SELECT %1$s, COUNT(%2$s) AS %3$s\nFROM %4$s\nGROUP BY %1$s"
                .formatted(Relation.list(distinct.orderColumns()), marked.last(), matches, pairs.from());
        return new Select(
                script,
                script.view(
                        "counts", query, Relation.both(left.columns(), List.of(matches)), order, 0, pairs.weight()));
    }

    /** A term that can fail counts only for the pairs that the other terms let through. */
    private void checkCondition(Relation keys, Relation right) {
        ExpressionSql trial = new ExpressionSql(new Select(script, keys.join("INNER", right, "TRUE")));
        List<RexNode> terms = Terms.of(expressions, match.condition());
        List<RexNode> safe = terms.stream()
                .filter(term -> trial.condition(term).failure() == null)
                .toList();
        if (safe.size() < terms.size()) {
            Select select = new Select(script, keys.join("INNER", right, on(keys, right, expressions.and(safe))));
            script.check(select, List.of(new ExpressionSql(select).condition(match.condition())));
        }
    }

    private String on(Relation left, Relation right, RexNode condition) {
        Select select = new Select(script, left.join("INNER", right, "TRUE"));
        return select.inline(new ExpressionSql(select).condition(condition).value());
    }
}
