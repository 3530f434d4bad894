package dev.daybook.adapters.substrait;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.host.Carriers;
import dev.daybook.planner.standard.StandardCalls;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import io.substrait.expression.Expression;
import io.substrait.expression.ExpressionCreator;
import io.substrait.expression.FieldReference;
import io.substrait.expression.FunctionOption;
import io.substrait.expression.WindowBound;
import io.substrait.extension.DefaultExtensionCatalog;
import io.substrait.extension.SimpleExtension;
import io.substrait.extension.SimpleExtension.FunctionAnchor;
import io.substrait.type.Type;
import io.substrait.type.TypeCreator;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Writes a call as one of Substrait's standard functions where that means just the same, else as one of Daybook's. */
final class SubstraitExpressions {
    private static final int MICROSECOND_DIGITS = 6;
    private static final SimpleExtension.ExtensionCollection OWN =
            SimpleExtension.load(requireNonNull(Substrait.class.getResourceAsStream("functions.yaml")));
    static final SimpleExtension.ExtensionCollection EXTENSIONS = DefaultExtensionCatalog.DEFAULT_COLLECTION.merge(OWN);
    private static final Map<String, SimpleExtension.ScalarFunctionVariant> DECLARED =
            Maps.uniqueIndex(OWN.scalarFunctions(), function -> Ascii.toUpperCase(function.name()));
    private static final ImmutableMap<SqlKind, String> STANDARD = ImmutableMap.<SqlKind, String>builder()
            .put(SqlKind.AND, "and:bool")
            .put(SqlKind.OR, "or:bool")
            .put(SqlKind.NOT, "not:bool")
            .put(SqlKind.IS_TRUE, "is_true:bool")
            .put(SqlKind.IS_NULL, "is_null:any")
            .put(SqlKind.IS_NOT_NULL, "is_not_null:any")
            .put(SqlKind.EQUALS, "equal:any_any")
            .put(SqlKind.NOT_EQUALS, "not_equal:any_any")
            .put(SqlKind.LESS_THAN, "lt:any_any")
            .put(SqlKind.LESS_THAN_OR_EQUAL, "lte:any_any")
            .put(SqlKind.GREATER_THAN, "gt:any_any")
            .put(SqlKind.GREATER_THAN_OR_EQUAL, "gte:any_any")
            .buildOrThrow();

    private SubstraitExpressions() {}

    static List<Expression> of(List<RexNode> nodes) {
        return nodes.stream().map(SubstraitExpressions::of).toList();
    }

    static Expression of(RexNode node) {
        ColumnType type = Expressions.typeOf(node);
        if (node instanceof RexInputRef column) {
            return FieldReference.newRootStructReference(column.getIndex(), type(type));
        } else if (node instanceof RexLiteral literal) {
            return literal(Carriers.carry(Literals.value(literal)), type);
        } else if (node instanceof RexOver over) {
            return window(over);
        }
        RexCall call = (RexCall) node;
        var invocation = Expression.ScalarFunctionInvocation.builder();
        if (StandardCalls.isStandard(call)) {
            String urn = call.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT))
                    ? DefaultExtensionCatalog.FUNCTIONS_BOOLEAN
                    : DefaultExtensionCatalog.FUNCTIONS_COMPARISON;
            boolean neverNull = call.isA(EnumSet.of(SqlKind.IS_TRUE, SqlKind.IS_NULL, SqlKind.IS_NOT_NULL));
            invocation
                    .declaration(EXTENSIONS.getScalarFunction(FunctionAnchor.of(urn, STANDARD.get(call.getKind()))))
                    .outputType(Type.withNullability(!neverNull).BOOLEAN);
        } else {
            invocation.declaration(declaration(call)).addArguments(type(type)).outputType(type(type));
        }
        return invocation.addAllArguments(of(call.getOperands())).build();
    }

    private static SimpleExtension.ScalarFunctionVariant declaration(RexCall call) {
        String name = call.getOperator() instanceof FunctionOperator function
                ? function.getName()
                : call.getKind().name();
        SimpleExtension.ScalarFunctionVariant declared = DECLARED.get(name);
        if (declared == null) {
            Site site = call.getOperator() instanceof FunctionOperator function ? function.site() : null;
            String problem = "uses " + name + ", which has no exact form in Substrait";
            throw (site == null
                            ? Fault.of(ErrorCode.UNSUPPORTED, "the project " + problem)
                            : site.fault(ErrorCode.UNSUPPORTED, problem))
                    .toException();
        }
        return declared;
    }

    static Type type(ColumnType type) {
        TypeCreator types = TypeCreator.NULLABLE;
        return switch (type.kind()) {
            case STRING -> types.STRING;
            case INTEGER -> types.I64;
            case DECIMAL -> types.decimal(type.precision(), type.scale());
            case DOUBLE -> types.FP64;
            case BOOLEAN -> types.BOOLEAN;
            case BINARY -> types.BINARY;
            case DATE -> types.DATE;
            case TIME -> types.precisionTime(MICROSECOND_DIGITS);
            case TIMESTAMP -> types.precisionTimestamp(MICROSECOND_DIGITS);
            case NESTED -> throw new IllegalArgumentException("a standard form has no nested columns");
        };
    }

    private static Expression literal(@Nullable Object value, ColumnType type) {
        if (value == null) {
            return ExpressionCreator.typedNull(type(type));
        }
        return switch (type.kind()) {
            case INTEGER -> ExpressionCreator.i64(true, (Long) value);
            case DECIMAL -> ExpressionCreator.decimal(true, (BigDecimal) value, type.precision(), type.scale());
            case DOUBLE -> ExpressionCreator.fp64(true, (Double) value);
            case BOOLEAN -> ExpressionCreator.bool(true, (Boolean) value);
            case BINARY -> ExpressionCreator.binary(true, ((ByteString) value).getBytes());
            case DATE -> ExpressionCreator.date(true, (Integer) value);
            case TIME -> ExpressionCreator.precisionTime(true, (Long) value, MICROSECOND_DIGITS);
            case TIMESTAMP -> ExpressionCreator.precisionTimestamp(true, (Long) value, MICROSECOND_DIGITS);
            default -> ExpressionCreator.string(true, (String) value);
        };
    }

    /** Finds an aggregate or a window function. */
    static FunctionAnchor anchor(SqlKind kind, List<RexNode> arguments) {
        String name = kind.lowerName;
        if (kind == SqlKind.ROW_NUMBER) {
            return FunctionAnchor.of(DefaultExtensionCatalog.FUNCTIONS_ARITHMETIC, "row_number:");
        } else if (kind == SqlKind.COUNT) {
            return FunctionAnchor.of(DefaultExtensionCatalog.FUNCTIONS_AGGREGATE_GENERIC, "count:any");
        }
        return switch (Expressions.typeOf(arguments.get(0)).kind()) {
            case INTEGER -> FunctionAnchor.of(DefaultExtensionCatalog.FUNCTIONS_ARITHMETIC, name + ":i64");
            case DOUBLE -> FunctionAnchor.of(DefaultExtensionCatalog.FUNCTIONS_ARITHMETIC, name + ":fp64");
            case DECIMAL -> FunctionAnchor.of(DefaultExtensionCatalog.FUNCTIONS_ARITHMETIC_DECIMAL, name + ":dec");
            default -> FunctionAnchor.of(Substrait.URN, name + ":any");
        };
    }

    static List<FunctionOption> options(SqlKind kind) {
        return kind == SqlKind.SUM
                ? List.of(FunctionOption.builder()
                        .name("overflow")
                        .addValues("ERROR")
                        .build())
                : List.of();
    }

    static Type resultType(SqlKind kind, RelDataType type) {
        return kind == SqlKind.COUNT ? TypeCreator.REQUIRED.I64 : type(CalciteTypes.of(type));
    }

    static Expression.SortField sortField(RexFieldCollation key) {
        String direction = (key.getDirection().isDescending() ? "DESC" : "ASC") + "_NULLS_" + key.getNullDirection();
        return Expression.SortField.builder()
                .expr(of(key.left))
                .direction(Expression.SortDirection.valueOf(direction))
                .build();
    }

    private static Expression window(RexOver over) {
        RexWindow window = over.getWindow();
        return Expression.WindowFunctionInvocation.builder()
                .declaration(EXTENSIONS.getWindowFunction(anchor(over.getKind(), over.getOperands())))
                .arguments(of(over.getOperands()))
                .options(options(over.getKind()))
                .outputType(resultType(over.getKind(), over.getType()))
                .aggregationPhase(Expression.AggregationPhase.INITIAL_TO_RESULT)
                .invocation(Expression.AggregationInvocation.ALL)
                .partitionBy(of(window.partitionKeys))
                .sort(Lists.transform(window.orderKeys, SubstraitExpressions::sortField))
                .boundsType(window.isRows() ? Expression.WindowBoundsType.ROWS : Expression.WindowBoundsType.RANGE)
                .lowerBound(bound(window.getLowerBound()))
                .upperBound(bound(window.getUpperBound()))
                .build();
    }

    private static WindowBound bound(RexWindowBound bound) {
        if (bound.getOffset() instanceof RexLiteral offset) {
            long rows = requireNonNull(offset.getValueAs(Long.class));
            return bound.isPreceding() ? WindowBound.Preceding.of(rows) : WindowBound.Following.of(rows);
        }
        return bound.isUnbounded() ? WindowBound.UNBOUNDED : WindowBound.CURRENT_ROW;
    }
}
