package dev.daybook.planner.export;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** SQL for the largest-remainder rule, on unscaled amounts and weights. */
final class AllocationSql {
    private final ScriptWriter script;
    private final SqlTarget target;
    private final Allocation.Shares shares;
    private final MatchSql match;

    AllocationSql(ScriptWriter script, Allocation.Shares shares, MatchSql match) {
        this.script = script;
        this.target = script.target();
        this.shares = shares;
        this.match = match;
    }

    Relation write(Relation left, Relation right) {
        String owner = "PARTITION BY " + Relation.list(left.orderColumns());
        Relation pairs = match.pair(left, right);
        Relation weighed = weigh(pairs);
        Select select = new Select(script, weighed);
        String total = new TotalSql(select).sum(weighed.last(), false, " OVER (" + owner + ")");
        Relation rows = script.extend(
                "total",
                select,
                List.of(new Term(total, Decimals.widest(weighed.last().type().scale()))));
        Relation divided = divide(rows, weighed.last(), rows.last());

        Select parts = new Select(script, divided);
        List<Term> columns = new ArrayList<>(pairs.columns());
        Iterator<Term> pieces = divided.columns().listIterator(rows.columns().size());
        for (int index : shares.amounts()) {
            Term amount = pairs.columns().get(index);
            String units = parts.let(
                    "%2$s + CASE WHEN ROW_NUMBER() OVER (%4$s ORDER BY %3$s DESC, %5$s) <= %1$s - SUM(%2$s) OVER (%4$s) THEN 1 ELSE 0 END",
                    pieces.next(), pieces.next(), pieces.next(), owner, Relation.list(right.order()));
            String signed = parts.let("CASE WHEN %s < 0 THEN 0 - %2$s ELSE %2$s END", amount, units);
            columns.add(Decimals.fit(
                    parts, Decimals.scaled(parts, signed, amount.type().scale()), amount.type()));
        }
        return script.project("allocated", parts, columns, Collections.nCopies(columns.size(), "share"));
    }

    private Relation weigh(Relation pairs) {
        Select select = new Select(script, pairs);
        Term weight = new ExpressionSql(select).value(shares.weight());
        String bad = badWeight(select, "(" + weight + " >= 0) IS NOT TRUE", "gets the weight ", weight, " from a row");
        String failure = weight.failure();
        return script.extend(
                "weight", select, List.of(weight.failing(failure == null ? bad : select.first(List.of(failure, bad)))));
    }

    private String badWeight(Select select, String condition, Object... message) {
        return select.failure(
                condition,
                script.begin(shares.weightSite(), ErrorCode.BAD_DATA).withHint(Allocation.HINT_IF_BADLY_WEIGHTED),
                Messages.of(target, message) + " || " + match.describe(select.input()));
    }

    /** Adds for each amount its size, a pair's part of that rounded down, and the remainder; all as whole numbers. */
    private Relation divide(Relation rows, Term weight, Term total) {
        Select select = new Select(script, rows);
        String zero = badWeight(select, total + " = 0", "gets weights that sum to zero from the rows");
        String divisor = select.let("NULLIF(%s, 0)", Decimals.unscaled(select, total));
        ColumnType whole = Decimals.widest(0);
        List<Term> added = new ArrayList<>();
        for (int index : shares.amounts()) {
            Term amount = rows.columns().get(index);
            String size = select.let("GREATEST(%1$s, 0 - %1$s)", Decimals.unscaled(select, amount));
            String product = select.let("%s", target.tried(size, '*', Decimals.unscaled(select, weight)));
            String part = select.let("%s", target.wholeQuotient(product, divisor));
            String tooLarge = Messages.inexact(
                    select,
                    shares.weightSite(),
                    amount + " IS NOT NULL AND " + part + " IS NULL",
                    "meets a share of ",
                    amount);
            added.add(new Term(size, whole));
            added.add(new Term(part, whole).failing(select.first(List.of(zero, tooLarge))));
            added.add(new Term(select.let("%s %% %s", product, divisor), whole));
        }
        return script.extend("division", select, added);
    }
}
