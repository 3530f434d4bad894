package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Calls;
import dev.daybook.planner.dialect.Over;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.dialect.Windows;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * What all parts of one query are bound with.
 *
 * @param arguments inside a subquery, the values that it takes from the query around it
 * @param placeholders counts those made for such values, so that each is different
 */
record Binding(
        Algebra algebra,
        Calls calls,
        SqlText text,
        OpenTables tables,
        Parameters parameters,
        List<RexNode> arguments,
        AtomicInteger placeholders,
        Map<Meaning.Recursive, Bound> previousRounds) {

    Expressions expressions() {
        return algebra.expressions();
    }

    Site site() {
        return text.site();
    }

    /** An operator or function of the dialect. */
    RexNode call(String name, RexNode... operands) {
        return calls.call(name, List.of(operands), site());
    }

    Binding inSubquery(List<RexNode> newArguments) {
        return new Binding(algebra, calls, text, tables, parameters, newArguments, placeholders, previousRounds);
    }

    /** For window functions with no frame of their own. */
    Windows windows(WindowColumns columns, List<RexNode> partition, List<Over.Key> order) {
        return new Windows(calls, columns, Over.of(partition, order), site());
    }

    /** Stands inside a subquery for a column of the query around it, until the two are joined. */
    RexNode placeholder(RexNode column) {
        return new RexDynamicParam(column.getType(), placeholders.getAndIncrement());
    }

    /** Reports a mismatch of types at a position in the query. */
    <T> T at(SqlParserPos position, Supplier<T> typing) {
        try {
            return typing.get();
        } catch (TypingException e) {
            throw text.fault(position, e);
        }
    }

    /** Refuses a column that can only be passed by. */
    RexNode usable(RexNode value, RelNode rows) {
        if (value instanceof RexInputRef column && Expressions.typeOf(column).equals(ColumnType.NESTED)) {
            String name = rows.getRowType().getFieldNames().get(column.getIndex());
            throw site().fault(ErrorCode.TYPE_MISMATCH, "needs \"" + name + "\", which is a list, map or struct")
                    .withHint("only flat columns can be used; list those in place of *")
                    .toException();
        }
        return value;
    }

    /** A fault of the query as a whole. */
    DaybookException invalid(String predicate, String hint) {
        return site().fault(ErrorCode.INVALID_EXPRESSION, predicate)
                .withHint(hint)
                .toException();
    }
}
