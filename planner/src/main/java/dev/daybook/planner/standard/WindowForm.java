package dev.daybook.planner.standard;

import com.google.common.primitives.Longs;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Window functions in terms of ROW_NUMBER, SUM, COUNT, MIN and MAX over plain frames. Engines agree on those, and not
 * on ties, NULLs, or ranges of anything but integers.
 */
final class WindowForm {
    private final Queries queries;
    private final Expressions expressions;
    private final Windowing windowing;
    private final Sheet sheet;
    private final RexInputRef order;
    private final List<RexNode> partition;
    private final List<RexFieldCollation> keys;

    WindowForm(Queries queries, Windowing windowing, RelNode input) {
        this.queries = queries;
        this.expressions = queries.expressions;
        this.windowing = windowing;
        sheet = new Sheet(queries, input);
        order = sheet.last();
        partition = windowing.window().partition().stream()
                .<RexNode>map(column -> sheet.groupKey(sheet.column(column)))
                .toList();
        keys = sheet.sortKeys(windowing.window().order());
    }

    RelNode rows() {
        List<RexNode> values = sheet.first(windowing.inputWidth());
        windowing.calls().forEach(call -> values.add(result(call)));
        return sheet.finish(values, windowing, order);
    }

    private RexNode result(WindowCall call) {
        return switch (call.kind()) {
            case ROW_NUMBER -> place();
            case RANK -> peer(SqlStdOperatorTable.MIN);
            case DENSE_RANK ->
                countSoFar(where(compare(SqlKind.EQUALS, place(), peer(SqlStdOperatorTable.MIN)), order));
            case PERCENT_RANK ->
                ratio(
                        plus(peer(SqlStdOperatorTable.MIN), -1),
                        queries.call(Builtin.GREATEST, ColumnType.INTEGER, plus(size(), -1), queries.integer(1)));
            case CUME_DIST -> ratio(peer(SqlStdOperatorTable.MAX), size());
            case NTILE ->
                queries.call(FormFunction.BUCKET, ColumnType.INTEGER, place(), size(), queries.integer(call.count()));
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> fetched(call);
            case SUM, COUNT, MIN, MAX -> aggregated(call);
        };
    }

    private RexNode aggregated(WindowCall call) {
        Measure measure = Measure.of(
                call.kind().aggregate().orElseThrow(),
                call.arguments().isEmpty()
                        ? order
                        : sheet.column(call.arguments().get(0)),
                call.option() == WindowCall.Option.DISTINCT,
                partition,
                sheet,
                queries);
        return measure.result(
                framed(measure.function(), measure.argument(), call.frame()), call.site(), sheet, queries);
    }

    /** Numbers the rows that count, works out the number of the wanted one, and joins it. */
    private RexNode fetched(WindowCall call) {
        RexNode value = sheet.column(call.arguments().get(0));
        long count = Math.min(call.count(), Integer.MAX_VALUE);
        if (count == 0 && (call.kind() == WindowCall.Kind.LAG || call.kind() == WindowCall.Kind.LEAD)) {
            return value;
        }
        boolean skipping = call.option() == WindowCall.Option.IGNORE_NULLS;
        RexNode counts = skipping ? expressions.isNotNull(value) : expressions.bool(true);
        RexNode soFar = skipping ? countSoFar(value) : place();
        RexInputRef number = sheet.add(where(counts, soFar));
        RexNode wanted = switch (call.kind()) {
            case LAG -> expressions.caseWhen(counts, plus(soFar, -count), plus(soFar, 1 - count));
            case LEAD -> plus(soFar, count);
            case FIRST_VALUE -> framed(SqlStdOperatorTable.MIN, number, call.frame());
            case LAST_VALUE -> framed(SqlStdOperatorTable.MAX, number, call.frame());
            default -> {
                RexNode nth = plus(framed(SqlStdOperatorTable.MIN, number, call.frame()), count - 1);
                RexNode last = framed(SqlStdOperatorTable.MAX, number, call.frame());
                yield where(compare(SqlKind.LESS_THAN_OR_EQUAL, nth, last), nth);
            }
        };
        RexInputRef id = partitionId();
        RelNode others = queries.pick(
                sheet.kept(),
                List.of(id.getIndex(), number.getIndex(), call.arguments().get(0)));
        RexInputRef found = sheet.attach(others, List.of(id, wanted), List.of(0, 1));
        return call.arguments().size() == 1
                ? found
                : expressions.caseWhen(
                        expressions.isNull(sheet.column(found.getIndex() - 1)),
                        sheet.column(call.arguments().get(1)),
                        found);
    }

    private RexNode framed(SqlAggFunction function, RexInputRef argument, WindowCall.Frame frame) {
        List<WindowCall.Bound> bounds = List.of(frame.start(), frame.end());
        if (frame.equals(WindowCall.Frame.WHOLE)) {
            return sheet.over(function, argument, Sheet.Frame.whole(partition));
        }
        if (bounds.stream().anyMatch(WindowCall.Reach.class::isInstance)) {
            return reached(function, argument, frame);
        }
        boolean byRows = bounds.stream().noneMatch(WindowCall.Peer.class::isInstance);
        return sheet.over(
                function,
                argument,
                new Sheet.Frame(
                        partition,
                        List.of(Sheet.ascending(byRows ? place() : peer(SqlStdOperatorTable.MIN))),
                        byRows,
                        bound(frame.start(), RexWindowBounds.UNBOUNDED_PRECEDING),
                        bound(frame.end(), RexWindowBounds.UNBOUNDED_FOLLOWING)));
    }

    private RexWindowBound bound(WindowCall.Bound bound, RexWindowBound unbounded) {
        if (bound instanceof WindowCall.Offset offset && offset.rows() != 0) {
            // Calcite adds this to a row's index in an int.
            long rows = Math.abs(Longs.constrainToRange(offset.rows(), -(1 << 30), 1 << 30));
            RexNode distance = expressions.rexBuilder().makeBigintLiteral(BigDecimal.valueOf(rows));
            return offset.rows() < 0 ? RexWindowBounds.preceding(distance) : RexWindowBounds.following(distance);
        }
        return bound instanceof WindowCall.Unbounded ? unbounded : RexWindowBounds.CURRENT_ROW;
    }

    /** Pairs each row with the rows of its frame. */
    private RexNode reached(SqlAggFunction function, RexInputRef argument, WindowCall.Frame frame) {
        RexNode id = partitionId();
        RexNode place = place();
        RexNode firstPeer = peer(SqlStdOperatorTable.MIN);
        RexNode lastPeer = peer(SqlStdOperatorTable.MAX);
        RelNode rows = sheet.kept();
        int width = Queries.width(rows);
        RexNode theirPlace = RexUtil.shift(place, width);
        RexNode inFrame = expressions.and(List.of(
                compare(SqlKind.EQUALS, id, RexUtil.shift(id, width)),
                within(frame.start(), SqlKind.GREATER_THAN_OR_EQUAL, theirPlace, firstPeer, width),
                within(frame.end(), SqlKind.LESS_THAN_OR_EQUAL, theirPlace, lastPeer, width)));
        RelNode totals = queries.aggregate(
                queries.join(rows, rows, JoinRelType.INNER, inFrame),
                order.getIndex(),
                function,
                width + argument.getIndex());
        RexNode total = sheet.attach(totals, List.of(order), List.of(0));
        return function.getKind() == SqlKind.COUNT ? expressions.coalesce(List.of(total, queries.integer(0))) : total;
    }

    private RexNode within(WindowCall.Bound bound, SqlKind side, RexNode theirPlace, RexNode peer, int width) {
        RexNode byPlace = compare(side, theirPlace, peer);
        if (!(bound instanceof WindowCall.Reach reach)) {
            return bound instanceof WindowCall.Unbounded ? expressions.bool(true) : byPlace;
        }
        RexNode key = sheet.column(reach.key());
        RexNode theirs = RexUtil.shift(key, width);
        boolean descending = windowing.window().order().get(0).getDirection().isDescending();
        return expressions.caseWhen(
                expressions.or(List.of(expressions.isNull(key), expressions.isNull(theirs))),
                byPlace,
                compare(descending ? side.reverse() : side, theirs, sheet.column(reach.limit())));
    }

    private RexInputRef place() {
        return sheet.number(partition, Sheet.with(keys, Sheet.ascending(order)));
    }

    /** The place of the first or the last row that ties with this one. */
    private RexNode peer(SqlAggFunction end) {
        List<RexNode> ties = Stream.concat(partition.stream(), keys.stream().map(key -> key.left))
                .distinct()
                .toList();
        return sheet.over(end, place(), Sheet.Frame.whole(ties));
    }

    private RexNode size() {
        return sheet.over(SqlStdOperatorTable.MAX, place(), Sheet.Frame.whole(partition));
    }

    /** Unlike the partition's keys, it is never NULL. */
    private RexInputRef partitionId() {
        return sheet.over(SqlStdOperatorTable.MIN, order, Sheet.Frame.whole(partition));
    }

    private RexNode countSoFar(RexNode value) {
        return sheet.over(
                SqlStdOperatorTable.COUNT, value, Sheet.Frame.running(partition, List.of(Sheet.ascending(place()))));
    }

    private RexNode where(RexNode condition, RexNode number) {
        return expressions.caseWhen(condition, number, expressions.literal(null, ColumnType.INTEGER));
    }

    private RexNode compare(SqlKind comparison, RexNode left, RexNode right) {
        return expressions.compare(comparison, left, right);
    }

    private RexNode plus(RexNode number, long more) {
        return queries.call(Builtin.ADD, ColumnType.INTEGER, number, queries.integer(more));
    }

    private RexNode ratio(RexNode part, RexNode whole) {
        return queries.call(
                Builtin.DIVIDE,
                ColumnType.DOUBLE,
                queries.call(Builtin.CAST, ColumnType.DOUBLE, part),
                queries.call(Builtin.CAST, ColumnType.DOUBLE, whole));
    }
}
