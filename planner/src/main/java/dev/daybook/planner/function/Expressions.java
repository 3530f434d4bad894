package dev.daybook.planner.function;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import dev.daybook.planner.type.Conversions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Builds typed expressions, and folds them as it goes. Every node has the nullable type that {@link CalciteTypes} gives.
 *
 * <p>Operands of the wrong types raise {@link TypingException}, except in {@link #cast}, {@link #convert} and {@link
 * #assign}, which report to their site. Wherever types are checked, {@link #untypedNull} is accepted.
 */
public final class Expressions {
    /** An operand with more nodes than this is not written twice, or nesting would double it at each level. */
    private static final int REPEATABLE_NODES = 16;

    private final RexBuilder builder;
    private final Folding folding;
    private final Coercion coercion;

    public Expressions(RelDataTypeFactory factory) {
        builder = new RexBuilder(factory);
        folding = new Folding(builder);
        coercion = new Coercion(builder, folding);
    }

    public RexBuilder rexBuilder() {
        return builder;
    }

    public static ColumnType typeOf(RexNode node) {
        return CalciteTypes.of(node.getType());
    }

    public RexLiteral literal(@Nullable Object value, ColumnType type) {
        return Literals.make(builder, value, type);
    }

    public RexLiteral bool(boolean value) {
        return literal(value, ColumnType.BOOLEAN);
    }

    /** A bare NULL. It never stays in a plan: the expression around it gives it a type. */
    public RexNode untypedNull() {
        return builder.makeNullLiteral(builder.getTypeFactory().createSqlType(SqlTypeName.NULL));
    }

    public RexInputRef ref(int index, ColumnType type) {
        return new RexInputRef(index, CalciteTypes.toCalcite(builder.getTypeFactory(), type));
    }

    /** Checks that the expression is boolean. */
    public RexNode condition(RexNode node) {
        return coercion.condition(node);
    }

    public RexNode and(List<RexNode> terms) {
        return predicate(
                SqlStdOperatorTable.AND, terms.stream().map(this::condition).toList());
    }

    public RexNode or(List<RexNode> terms) {
        return predicate(
                SqlStdOperatorTable.OR, terms.stream().map(this::condition).toList());
    }

    public RexNode not(RexNode operand) {
        return predicate(SqlStdOperatorTable.NOT, List.of(condition(operand)));
    }

    public RexNode isNull(RexNode operand) {
        return predicate(SqlStdOperatorTable.IS_NULL, List.of(operand));
    }

    public RexNode isNotNull(RexNode operand) {
        return predicate(SqlStdOperatorTable.IS_NOT_NULL, List.of(operand));
    }

    public RexNode isTrue(RexNode operand) {
        return predicate(SqlStdOperatorTable.IS_TRUE, List.of(condition(operand)));
    }

    public RexNode compare(SqlKind comparison, RexNode left, RexNode right) {
        SqlOperator operator = switch (comparison) {
            case EQUALS -> SqlStdOperatorTable.EQUALS;
            case NOT_EQUALS -> SqlStdOperatorTable.NOT_EQUALS;
            case LESS_THAN -> SqlStdOperatorTable.LESS_THAN;
            case LESS_THAN_OR_EQUAL -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
            case GREATER_THAN -> SqlStdOperatorTable.GREATER_THAN;
            case GREATER_THAN_OR_EQUAL -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
            default -> throw new IllegalArgumentException("not a comparison: " + comparison);
        };
        return predicate(operator, coercion.comparable(List.of(left, right)));
    }

    /** The literals become one call of {@link Builtin#IN}, and each other item an equality. */
    public RexNode in(RexNode value, List<RexNode> items) {
        List<RexNode> operands = coercion.comparable(Lists.asList(value, items.toArray(RexNode[]::new)));
        RexNode sought = operands.get(0);
        Map<Boolean, List<RexNode>> byConstancy = operands.stream()
                .skip(1)
                .distinct()
                .collect(Collectors.partitioningBy(item -> Literals.constant(item) != null));
        List<RexNode> literals = requireNonNull(byConstancy.get(true));
        List<RexNode> terms = new ArrayList<>();
        if (literals.size() == 1) {
            terms.add(compare(SqlKind.EQUALS, sought, literals.get(0)));
        } else if (literals.size() > 1) {
            terms.add(
                    call(Builtin.IN, ColumnType.BOOLEAN, null, Lists.asList(sought, literals.toArray(RexNode[]::new))));
        }
        requireNonNull(byConstancy.get(false)).forEach(item -> terms.add(compare(SqlKind.EQUALS, sought, item)));
        return or(terms);
    }

    public RexNode between(RexNode value, RexNode low, RexNode high) {
        if (!isRepeatable(value)) {
            return call(Builtin.BETWEEN, ColumnType.BOOLEAN, null, coercion.comparable(List.of(value, low, high)));
        }
        return and(List.of(
                compare(SqlKind.GREATER_THAN_OR_EQUAL, value, low), compare(SqlKind.LESS_THAN_OR_EQUAL, value, high)));
    }

    public RexNode isNotDistinct(RexNode left, RexNode right) {
        if (!isRepeatable(left) || !isRepeatable(right)) {
            return call(Builtin.IS_NOT_DISTINCT, ColumnType.BOOLEAN, null, coercion.comparable(List.of(left, right)));
        }
        return or(List.of(isTrue(compare(SqlKind.EQUALS, left, right)), and(List.of(isNull(left), isNull(right)))));
    }

    public RexNode nullIf(RexNode value, RexNode unwanted) {
        List<RexNode> compared = coercion.comparable(List.of(value, unwanted));
        if (Literals.isUntyped(value)) {
            return compared.get(0);
        }
        if (!isRepeatable(value) && typeOf(compared.get(0)).equals(typeOf(value))) {
            return call(Builtin.NULLIF, typeOf(value), null, compared);
        }
        return caseWhen(compare(SqlKind.EQUALS, value, unwanted), literal(null, typeOf(value)), value);
    }

    /** Gives alternatives one kind and scale, as {@link #caseWhen} and {@link #coalesce} need. */
    public List<RexNode> unify(List<RexNode> branches, Site site) {
        return coercion.unify(branches, site);
    }

    public RexNode caseWhen(RexNode condition, RexNode then, RexNode otherwise) {
        return caseWhen(List.of(condition), List.of(then, otherwise));
    }

    /** There is a branch for each condition, and a last one for when none is TRUE. */
    public RexNode caseWhen(List<RexNode> conditions, List<RexNode> branches) {
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            operands.add(condition(conditions.get(i)));
            operands.add(branches.get(i));
        }
        operands.add(branches.get(conditions.size()));
        return folding.call(SqlStdOperatorTable.CASE, widest(branches), operands);
    }

    public RexNode coalesce(List<RexNode> branches) {
        return folding.call(SqlStdOperatorTable.COALESCE, widest(branches), branches);
    }

    /**
     * A call whose operands already suit the function.
     *
     * @param site null if the call cannot fail
     */
    public RexNode call(ScalarFunction function, ColumnType result, @Nullable Site site, List<RexNode> operands) {
        return folding.call(new FunctionOperator(function, site), result, operands);
    }

    /** A call as the user wrote it: checks and coerces the operands, and keeps the site only if it can fail. */
    public RexNode apply(Builtin function, Site site, List<RexNode> operands) {
        Typed typed = new CallTyping(this, coercion, function, site, operands).derive();
        return call(function, typed.type(), typed.canFail() ? site : null, typed.operands());
    }

    /** A cast as the user wrote it. With no site it is a TRY_CAST, which gives NULL where a CAST would fail. */
    public RexNode writtenCast(RexNode operand, ColumnType to, @Nullable Site site) {
        ColumnType from = typeOf(operand);
        return (site == null && Conversions.canCast(from, to) && Coercion.canFail(from, to))
                ? call(Builtin.TRY_CAST, to, null, List.of(operand))
                : coercion.cast(operand, to, site);
    }

    public RexNode cast(RexNode operand, ColumnType to, Site site) {
        return reported(site, () -> coercion.cast(operand, to, site));
    }

    /** Converts without loss, or fails on the row with {@code BAD_DATA}. */
    public RexNode convert(RexNode operand, ColumnType to, Site site) {
        return reported(site, () -> coercion.convert(operand, to, site));
    }

    /** A computed value as a column's type: a decimal is rounded to the column's scale, and little else is allowed. */
    public RexNode assign(RexNode value, ColumnType column, Site site) {
        return reported(site, () -> coercion.assign(value, column, site));
    }

    /** The same call, of the same type, on other operands of the same types. */
    public RexNode rebuild(RexCall call, List<RexNode> newOperands) {
        return folding.call(call.getOperator(), typeOf(call), newOperands);
    }

    Parameters parameters(String function, Site site) {
        return new Parameters(coercion, function, site);
    }

    /** The type of branches that have one kind and scale. */
    public static ColumnType widest(List<RexNode> branches) {
        List<ColumnType> types = branches.stream().map(Expressions::typeOf).toList();
        ColumnType widest = Collections.max(types, Comparator.comparingInt(ColumnType::precision));
        Kind kind = widest.kind();
        checkArgument(
                types.stream().allMatch(type -> type.kind() == kind && type.scale() == widest.scale()),
                "branches of unlike types: %s",
                types);
        return widest;
    }

    private static boolean isRepeatable(RexNode operand) {
        return operand.nodeCount() <= REPEATABLE_NODES;
    }

    private RexNode predicate(SqlOperator operator, List<RexNode> operands) {
        return folding.call(operator, ColumnType.BOOLEAN, operands);
    }

    private static RexNode reported(Site site, Supplier<RexNode> building) {
        try {
            return building.get();
        } catch (TypingException e) {
            throw e.at(site, 0, site.text().value().length()).toException();
        }
    }
}
