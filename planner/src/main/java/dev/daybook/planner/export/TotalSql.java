package dev.daybook.planner.export;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;

/** SQL for aggregate functions, over groups or windows. */
final class TotalSql {
    /** It takes 10^14 numbers of this many digits to overflow. */
    private static final int SAFE_DIGITS = 24;

    private final Select select;
    private final ScriptWriter script;
    private final List<Term> totals = new ArrayList<>();
    private final List<Risk> risks = new ArrayList<>();

    /** A total that has overflowed if it is NULL although the count of its values is not zero. */
    private record Risk(int total, Term count, Site site) {}

    TotalSql(Select select) {
        this.select = select;
        this.script = select.script();
    }

    /** The groups, sorted by their keys. */
    Relation group(Aggregate aggregate) {
        Relation input = select.input();
        for (AggregateCall call : aggregate.getAggCallList()) {
            AggregateOperator operator = (AggregateOperator) call.getAggregation();
            add(
                    operator.function(),
                    call.getArgList(),
                    call.isDistinct(),
                    "",
                    CalciteTypes.of(call.getType()),
                    operator.site());
        }
        List<Term> keys = aggregate.getGroupSet().asList().stream()
                .map(input.columns()::get)
                .toList();
        List<String> items =
                new ArrayList<>(keys.stream().map(Term::value).distinct().toList());
        List<Term> columns = new ArrayList<>(keys);
        List<Term> order = keys.isEmpty() ? List.of(script.freshColumn("size", ColumnType.INTEGER)) : keys;
        if (keys.isEmpty()) {
            items.add("COUNT(*) AS " + order.get(0));
        }
        for (Term total : withCounts()) {
            columns.add(script.freshColumn("total", total.type()));
            items.add(select.inline(total.value()) + " AS " + columns.get(columns.size() - 1));
        }
        String query = select.query(items, keys.isEmpty() ? "" : "\nGROUP BY " + Relation.list(keys));
        return checked(script.view(
                "grouped", query, columns, order.stream().map(Relation.Key::new).toList(), 0, input.weight()));
    }

    /** The input's rows, with the columns that were added. */
    Relation extend() {
        return checked(script.extend("windowed", select, withCounts()));
    }

    void add(Term value) {
        totals.add(value);
    }

    /** {@code over} is empty or a window. */
    void add(
            AggregateFunction function,
            List<Integer> arguments,
            boolean distinct,
            String over,
            ColumnType type,
            Site site) {
        if (arguments.isEmpty()) {
            add(new Term(select.let("COUNT(*)%s", over), type));
            return;
        }
        Term argument = select.input().columns().get(arguments.get(0));
        if (function == AggregateFunction.SUM && argument.type().isExact()) {
            if (Decimals.digits(argument.type()) > SAFE_DIGITS) {
                risks.add(new Risk(
                        totals.size(), new Term(select.let("COUNT(%s)%s", argument, over), ColumnType.INTEGER), site));
            }
            add(new Term(sum(argument, distinct, over), type));
        } else if (function == AggregateFunction.SUM) {
            throw script.refusal(site, "a SUM or AVG of doubles");
        } else if (function == AggregateFunction.LISTAGG) {
            throw script.refusal(site, "STRING_AGG");
        } else {
            add(new Term(select.let("%s(%s%s)%s", function, distinct ? "DISTINCT " : "", argument, over), type));
        }
    }

    /** A decimal of 38 digits, or NULL if it overflows. */
    String sum(Term argument, boolean distinct, String over) {
        if (Decimals.digits(argument.type()) > SAFE_DIGITS) {
            return script.target().wideSum(select, argument, distinct, over);
        }
        // Spark gives a sum ten more digits than its argument.
        String widened = script.target()
                .cast(argument, ColumnType.decimal(28, argument.type().scale()));
        return select.let("SUM(%s%s)%s", distinct ? "DISTINCT " : "", widened, over);
    }

    private List<Term> withCounts() {
        return Relation.both(totals, Lists.transform(risks, Risk::count));
    }

    private Relation checked(Relation rows) {
        int width = rows.columns().size() - risks.size();
        Select check = new Select(script, rows);
        List<Term> failing = new ArrayList<>();
        for (Risk risk : risks) {
            Term total = rows.columns().get(width - totals.size() + risk.total());
            failing.add(total.failing(check.failure(
                    total + " IS NULL AND " + rows.columns().get(width + failing.size()) + " > 0",
                    script.begin(risk.site(), ErrorCode.OVERFLOW),
                    script.target().text("cannot fit a sum into " + total.type()))));
        }
        script.check(check, failing);
        return rows.withColumns(rows.columns().subList(0, width));
    }
}
