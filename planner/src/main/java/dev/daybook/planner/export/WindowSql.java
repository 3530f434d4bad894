package dev.daybook.planner.export;

import com.google.common.base.Joiner;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.WindowCall.Kind;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** SQL for window functions. Where rows that tie must keep their order, the input's keys follow the window's. */
final class WindowSql {
    private final Select select;
    private final List<Term> columns;
    private final String partition;
    private final List<Relation.Key> keys;

    WindowSql(Select select, Windowing.Window window) {
        this.select = select;
        this.columns = select.input().columns();
        this.partition = window.partition().isEmpty()
                ? ""
                : "PARTITION BY "
                        + Relation.list(
                                window.partition().stream().map(columns::get).toList());
        this.keys = window.order().stream()
                .map(key -> Relation.Key.of(key, columns))
                .toList();
    }

    Relation write(List<WindowCall> calls) {
        TotalSql totals = new TotalSql(select);
        for (WindowCall call : calls) {
            if (call.option() == WindowCall.Option.DISTINCT
                    || (ignoresNulls(call) && !select.target().canIgnoreNulls())) {
                throw refusal(call, "with " + call.option().name().replace('_', ' '));
            }
            ColumnType type = call.result().type();
            Optional<AggregateFunction> aggregate = call.kind().aggregate();
            if (aggregate.isPresent()) {
                totals.add(aggregate.get(), call.arguments(), false, framed(call), type, call.site());
            } else {
                totals.add(new Term(select.let("%s", select.target().cast(positional(call), type)), type));
            }
        }
        return totals.extend();
    }

    private String positional(WindowCall call) {
        if (call.count() > Integer.MAX_VALUE) {
            throw refusal(call, "with so large a number");
        }
        List<Object> arguments =
                new ArrayList<>(call.arguments().stream().map(columns::get).toList());
        if (call.kind() == Kind.LAG || call.kind() == Kind.LEAD || call.count() > 0) {
            arguments.add(Math.min(1, arguments.size()), call.count());
        }
        String over = switch (call.kind()) {
            case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> withTies("");
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> framed(call);
            default -> inRowOrder("");
        };
        return call.kind() + "(" + Joiner.on(", ").join(arguments) + (ignoresNulls(call) ? " IGNORE NULLS)" : ")")
                + over;
    }

    private static boolean ignoresNulls(WindowCall call) {
        return call.option() == WindowCall.Option.IGNORE_NULLS;
    }

    private String framed(WindowCall call) {
        WindowCall.Bound start = call.frame().start();
        WindowCall.Bound end = call.frame().end();
        if (call.isTotal()) {
            return " OVER (" + partition + ")";
        }
        String bounds = " BETWEEN " + bound(call, start, "PRECEDING") + " AND " + bound(call, end, "FOLLOWING");
        boolean endsMatter =
                call.kind() != Kind.FIRST_VALUE || ignoresNulls(call) || !(start instanceof WindowCall.Unbounded);
        if (!(start instanceof WindowCall.Peer) && !(end instanceof WindowCall.Peer && endsMatter)) {
            return inRowOrder(" ROWS" + bounds);
        } else if (call.kind().aggregate().isEmpty()
                || start instanceof WindowCall.Offset
                || end instanceof WindowCall.Offset) {
            throw refusal(call, "over a RANGE");
        }
        return withTies(" RANGE" + bounds);
    }

    private String bound(WindowCall call, WindowCall.Bound bound, String side) {
        if (bound instanceof WindowCall.Unbounded) {
            return "UNBOUNDED " + side;
        } else if (bound instanceof WindowCall.Peer) {
            return "CURRENT ROW";
        } else if (bound instanceof WindowCall.Offset offset && offset.rows() > -(1 << 30) && offset.rows() < 1 << 30) {
            return offset.rows() == 0
                    ? "CURRENT ROW"
                    : Math.abs(offset.rows()) + (offset.rows() < 0 ? " PRECEDING" : " FOLLOWING");
        }
        throw refusal(call, "over a RANGE with a distance");
    }

    private String withTies(String frame) {
        return " OVER (" + partition + " ORDER BY " + (keys.isEmpty() ? "CAST(NULL AS BIGINT)" : Relation.list(keys))
                + frame + ")";
    }

    private String inRowOrder(String frame) {
        return " OVER (" + partition + " ORDER BY "
                + Relation.list(Relation.both(keys, select.input().order())) + frame + ")";
    }

    private DaybookException refusal(WindowCall call, String how) {
        return select.script().refusal(call.site(), call.kind() + " " + how);
    }
}
