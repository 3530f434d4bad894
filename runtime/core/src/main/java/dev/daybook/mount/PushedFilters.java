package dev.daybook.mount;

import com.google.common.collect.Sets;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Restates a host's filters as SQL with parameters, where Daybook would pick the same rows as the host. */
final class PushedFilters {
    private static final Set<SqlKind> POSTFIXES = Sets.immutableEnumSet(
            SqlKind.IS_NULL,
            SqlKind.IS_NOT_NULL,
            SqlKind.IS_TRUE,
            SqlKind.IS_NOT_TRUE,
            SqlKind.IS_FALSE,
            SqlKind.IS_NOT_FALSE);

    private final RexBuilder builder;
    private final List<MountedColumn> columns;
    private final List<String> terms = new ArrayList<>(List.of("TRUE"));
    private final List<@Nullable Object> values = new ArrayList<>();

    PushedFilters(RexBuilder builder, List<MountedColumn> columns) {
        this.builder = builder;
        this.columns = columns;
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    String condition() {
        return String.join(" AND ", terms);
    }

    List<@Nullable Object> values() {
        return values;
    }

    /** Takes the terms of a filter that it can, and tells whether that was all of them. */
    boolean take(RexNode filter) {
        boolean all = true;
        for (RexNode term : RelOptUtil.conjunctions(RexUtil.expandSearch(builder, null, filter))) {
            int before = values.size();
            String text = sql(term);
            if (text == null) {
                values.subList(before, values.size()).clear();
                all = false;
            } else {
                terms.add(text);
            }
        }
        return all;
    }

    private @Nullable String sql(RexNode node) {
        if (node instanceof RexInputRef ref) {
            MountedColumn column = columns.get(ref.getIndex());
            return column.isClock() && column.truncates()
                    ? null
                    : quoted(column.column().name());
        } else if (node instanceof RexLiteral literal
                && !literal.isNull()
                && !Expressions.typeOf(literal).equals(ColumnType.NESTED)) {
            values.add(Literals.value(literal));
            return "?";
        }
        if (!(node instanceof RexCall call) || !isSafe(call)) {
            return null;
        }
        List<@Nullable String> operands =
                call.getOperands().stream().map(this::sql).toList();
        if (operands.contains(null)) {
            return null;
        }
        String operator = call.getOperator().getName();
        return switch (call.getKind()) {
            case CAST -> operands.get(0);
            case NOT -> "(NOT " + operands.get(0) + ")";
            default ->
                "(" + String.join(" " + operator + " ", operands) + (call.isA(POSTFIXES) ? " " + operator : "") + ")";
        };
    }

    /** Calcite has its own ideas of NaN, and of the order of text. */
    private static boolean isSafe(RexCall call) {
        ColumnType first = call.getOperands().isEmpty()
                ? ColumnType.NESTED
                : Expressions.typeOf(call.getOperands().get(0));
        if (call.isA(SqlKind.CAST)) {
            return call.getOperands().get(0) instanceof RexInputRef
                    && first.isExact()
                    && call.getType().getSqlTypeName() == SqlTypeName.DECIMAL
                    && Conversions.alwaysFits(first, Expressions.typeOf(call));
        }
        if (!call.isA(SqlKind.BINARY_COMPARISON)) {
            return call.isA(POSTFIXES) || call.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT));
        }
        ColumnType second = Expressions.typeOf(call.getOperands().get(1));
        boolean alike = first.equals(second) || (first.isExact() && second.isExact());
        return alike
                && !first.equals(ColumnType.DOUBLE)
                && (!first.equals(ColumnType.STRING) || call.isA(SqlKind.EQUALS) || call.isA(SqlKind.NOT_EQUALS));
    }
}
