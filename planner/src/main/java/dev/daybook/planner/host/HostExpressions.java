package dev.daybook.planner.host;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.standard.FormFunction;
import dev.daybook.planner.standard.StandardCalls;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Rewrites expressions for one of a host's nodes. What Calcite computes as Daybook does stays in its own operators. */
final class HostExpressions {
    /** Text that any character set holds, and that no comparison pads. */
    private static final Pattern PLAIN_TEXT = Pattern.compile("[ -~]*[!-~]");

    private final RexBuilder builder;
    private final List<RelDataTypeField> fields;

    HostExpressions(RexBuilder builder, RelNode... inputs) {
        this.builder = builder;
        this.fields = Stream.of(inputs)
                .flatMap(input -> input.getRowType().getFieldList().stream())
                .toList();
    }

    /** Where only TRUE matters, fewer failures count. */
    RexNode condition(RexNode node) {
        return value(Failures.canFail(node) ? builder.makeCall(SqlStdOperatorTable.IS_TRUE, node) : node);
    }

    RexNode value(RexNode node) {
        if (node instanceof RexInputRef column) {
            return column(column.getIndex());
        } else if (node instanceof RexOver over) {
            return window(over);
        } else if (node instanceof RexCall call && StandardCalls.isStandard(call)) {
            return builder.makeCall(call.getOperator(), values(call.getOperands()));
        } else if (node instanceof RexLiteral literal) {
            RexNode plain = plain(Literals.value(literal), Expressions.typeOf(literal));
            if (plain != null) {
                return plain;
            }
        }
        ImmutableBitSet columns = Terms.columnsOf(node);
        return FormulaFunction.call(
                builder, Formula.of(node, columns), Lists.transform(columns.asList(), this::column));
    }

    List<RexNode> values(List<RexNode> nodes) {
        return nodes.stream().map(this::value).toList();
    }

    /** A column of a host's table, converted without loss. Only an optional column can be absent. */
    RexNode read(String table, Column wanted) {
        RelDataTypeField field = fields.stream()
                .filter(each -> each.getName().equalsIgnoreCase(wanted.name()))
                .findAny()
                .orElse(null);
        if (field == null) {
            return builder.makeNullLiteral(type(wanted.type()));
        }
        ColumnType stored = SchemaCatalog.typeOf(field.getType());
        RexNode value = column(field.getIndex());
        boolean decimal = stored.kind() == ColumnType.Kind.DECIMAL;
        if (Carriers.isClock(stored)) {
            value = FormulaFunction.call(builder, Formula.ofMilliseconds(), List.of(value));
        } else if (!decimal
                && !SqlTypeUtil.equalSansNullability(builder.getTypeFactory(), type(stored), value.getType())) {
            value = builder.makeCast(type(stored), value);
        }
        if (!decimal && stored.equals(wanted.type())) {
            return value;
        }
        Site site = new Site(0, "table \"" + table + "\"", new Text("column", wanted.name(), Location.NOWHERE));
        ScalarFunction conversion = decimal ? FormFunction.READ_DECIMAL : Builtin.CONVERT;
        return FormulaFunction.call(
                builder,
                new Formula(conversion.name(), wanted.type(), null, site, List.of(Formula.argument(0, stored))),
                List.of(value));
    }

    private RexNode column(int index) {
        return builder.makeInputRef(fields.get(index).getType(), index);
    }

    private RelDataType type(ColumnType type) {
        return Carriers.type(builder.getTypeFactory(), type);
    }

    private @Nullable RexNode plain(@Nullable Object value, ColumnType type) {
        if (value == null) {
            return builder.makeNullLiteral(type(type));
        }
        boolean safe = value instanceof String text
                ? PLAIN_TEXT.matcher(text).matches()
                : !EnumSet.of(ColumnType.Kind.DECIMAL, ColumnType.Kind.DOUBLE, ColumnType.Kind.BINARY)
                        .contains(type.kind());
        return safe
                ? builder.makeLiteral(
                        Carriers.carry(value),
                        builder.getTypeFactory().createTypeWithNullability(type(type), false),
                        true)
                : null;
    }

    /** A query that was read from another format may have the reader's own variants, which Calcite cannot run. */
    static SqlAggFunction stock(SqlAggFunction function) {
        return switch (function.getKind()) {
            case SUM -> SqlStdOperatorTable.SUM;
            case MIN -> SqlStdOperatorTable.MIN;
            case MAX -> SqlStdOperatorTable.MAX;
            default -> function;
        };
    }

    private RexNode window(RexOver over) {
        RexWindow window = over.getWindow();
        boolean counts = over.isA(SqlKind.COUNT) || over.isA(SqlKind.ROW_NUMBER);
        return builder.makeOver(
                builder.getTypeFactory().createTypeWithNullability(type(Expressions.typeOf(over)), !counts),
                stock(over.getAggOperator()),
                values(over.getOperands()),
                values(window.partitionKeys),
                window.orderKeys.stream()
                        .map(key -> new RexFieldCollation(value(key.left), key.right))
                        .collect(toImmutableList()),
                window.getLowerBound(),
                window.getUpperBound(),
                window.isRows(),
                true,
                false,
                false,
                false);
    }
}
