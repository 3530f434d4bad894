package dev.daybook.planner.standard;

import com.google.common.collect.ImmutableList;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Rows to which columns are added one at a time. A reference to a column stays good. */
final class Sheet {
    private final Queries queries;
    private final Map<RexNode, RexInputRef> added = new HashMap<>();
    private RelNode node;

    Sheet(Queries queries, RelNode node) {
        this.queries = queries;
        this.node = node;
    }

    /** The rows that a window function sees. */
    record Frame(
            List<RexNode> partition,
            List<RexFieldCollation> order,
            boolean byRows,
            RexWindowBound start,
            RexWindowBound end) {
        static Frame whole(List<RexNode> partition) {
            return new Frame(
                    partition,
                    List.of(),
                    false,
                    RexWindowBounds.UNBOUNDED_PRECEDING,
                    RexWindowBounds.UNBOUNDED_FOLLOWING);
        }

        static Frame running(List<RexNode> partition, List<RexFieldCollation> order) {
            return new Frame(partition, order, true, RexWindowBounds.UNBOUNDED_PRECEDING, RexWindowBounds.CURRENT_ROW);
        }
    }

    static RexFieldCollation ascending(RexNode key) {
        return new RexFieldCollation(key, Set.of(SqlKind.NULLS_LAST));
    }

    RelNode node() {
        return node;
    }

    /** The rows so far, in a form that may be read again. */
    RelNode kept() {
        node = queries.keep(node);
        return node;
    }

    RexInputRef column(int index) {
        return RexInputRef.of(index, node.getRowType());
    }

    RexInputRef last() {
        return column(Queries.width(node) - 1);
    }

    List<RexNode> first(int count) {
        return IntStream.range(0, count)
                .<RexNode>mapToObj(this::column)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    RexInputRef add(RexNode value) {
        if (value instanceof RexInputRef column) {
            return column;
        }
        return added.computeIfAbsent(value, absent -> {
            List<RexNode> values = first(Queries.width(node));
            values.add(value);
            node = queries.project(node, values, with(node.getRowType().getFieldNames(), "$value"));
            return last();
        });
    }

    /** Adds the columns of the one row, if any, whose given columns equal the keys. Returns the last of them. */
    RexInputRef attach(RelNode other, List<RexNode> keys, List<Integer> columns) {
        List<RexInputRef> own = keys.stream().map(this::add).toList();
        List<RexNode> terms = new ArrayList<>();
        for (RexNode key : own) {
            RexNode theirs = RexUtil.shift(Algebra.field(other, columns.get(terms.size())), Queries.width(node));
            terms.add(queries.expressions.compare(SqlKind.EQUALS, key, theirs));
        }
        node = queries.join(node, other, JoinRelType.LEFT, queries.expressions.and(terms));
        return last();
    }

    /** A column that is equal where the value is, NaN and the two zeros included. */
    RexInputRef groupKey(RexNode value) {
        return add(
                Expressions.typeOf(value).equals(ColumnType.DOUBLE)
                        ? queries.call(FormFunction.DOUBLE_KEY, ColumnType.INTEGER, value)
                        : value);
    }

    /** A column that any engine sorts as Daybook sorts the value. Text in UTF-8 is in the order of its code points. */
    RexInputRef sortKey(RexNode value) {
        return Expressions.typeOf(value).equals(ColumnType.STRING)
                ? add(queries.call(Builtin.CAST, ColumnType.BINARY, value))
                : groupKey(value);
    }

    /** Undoes {@link #groupKey} and {@link #sortKey}. */
    RexNode ofKey(RexNode key, ColumnType type) {
        return Expressions.typeOf(key).equals(type)
                ? key
                : queries.call(type.equals(ColumnType.DOUBLE) ? FormFunction.KEY_DOUBLE : Builtin.CAST, type, key);
    }

    List<RexFieldCollation> sortKeys(List<RelFieldCollation> keys) {
        List<RexFieldCollation> result = new ArrayList<>();
        for (RelFieldCollation key : keys) {
            SqlKind nulls = key.nullDirection == RelFieldCollation.NullDirection.FIRST
                    ? SqlKind.NULLS_FIRST
                    : SqlKind.NULLS_LAST;
            result.add(new RexFieldCollation(
                    sortKey(column(key.getFieldIndex())),
                    key.getDirection().isDescending() ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls)));
        }
        return result;
    }

    /** Each row's place in its partition, from 1. */
    RexInputRef number(List<RexNode> partition, List<RexFieldCollation> order) {
        return add(
                window(SqlStdOperatorTable.ROW_NUMBER, List.of(), ColumnType.INTEGER, Frame.running(partition, order)));
    }

    RexInputRef over(SqlAggFunction function, RexNode argument, Frame frame) {
        ColumnType type = function.getKind() == SqlKind.COUNT ? ColumnType.INTEGER : Expressions.typeOf(argument);
        return add(window(function, List.of(add(argument)), type, frame));
    }

    private RexNode window(SqlAggFunction function, List<RexNode> arguments, ColumnType type, Frame frame) {
        RexBuilder builder = queries.expressions.rexBuilder();
        return builder.makeOver(
                CalciteTypes.toCalcite(builder.getTypeFactory(), type),
                function,
                arguments,
                frame.partition(),
                ImmutableList.copyOf(frame.order()),
                frame.start(),
                frame.end(),
                frame.byRows(),
                true,
                false,
                false,
                false);
    }

    /** The given values under the names of a plan's node, and then the order of the rows. */
    RelNode finish(List<RexNode> values, RelNode named, RexNode order) {
        return queries.project(
                node, with(values, order), with(named.getRowType().getFieldNames(), "$order"));
    }

    static <T> List<T> with(List<? extends T> list, T last) {
        return ImmutableList.<T>builder().addAll(list).add(last).build();
    }
}
