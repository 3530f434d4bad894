package dev.daybook.planner.function;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Makes calls in their simplest form. Each result has exactly the given type, and no term moves across a guard. */
final class Folding {
    private final RexBuilder builder;

    Folding(RexBuilder builder) {
        this.builder = builder;
    }

    RexNode call(SqlOperator operator, ColumnType type, List<RexNode> operands) {
        return switch (operator.getKind()) {
            case AND, OR -> connective(operator, operands);
            case NOT ->
                operands.get(0).isA(SqlKind.NOT)
                        ? ((RexCall) operands.get(0)).getOperands().get(0)
                        : evaluated(operator, type, operands);
            case IS_TRUE -> isNeverNull(operands.get(0)) ? operands.get(0) : evaluated(operator, type, operands);
            case IS_NULL, IS_NOT_NULL -> evaluated(operator, type, operands);
            case CASE -> choice(type, operands);
            case COALESCE -> coalesce(type, operands);
            default -> {
                boolean strict = !(operator instanceof FunctionOperator function)
                        || function.function().isStrict();
                yield (strict && operands.stream().anyMatch(Literals::isNull))
                        ? Literals.make(builder, null, type)
                        : evaluated(operator, type, operands);
            }
        };
    }

    /** For a cast that cannot fail. */
    RexNode widened(RexNode node, ColumnType type) {
        return (Expressions.typeOf(node).equals(type) && !Literals.isUntyped(node))
                ? node
                : call(new FunctionOperator(Builtin.CAST, null), type, List.of(node));
    }

    private RexNode evaluated(SqlOperator operator, ColumnType type, List<RexNode> operands) {
        RexNode call = plain(operator, type, operands);
        if (!operands.stream().allMatch(RexLiteral.class::isInstance)) {
            return call;
        }
        try {
            return Literals.make(builder, RowEvaluator.evaluate(call, column -> null), type);
        } catch (DaybookException e) {
            // It is an error only for a row that reaches it.
            return call;
        }
    }

    private RexNode connective(SqlOperator operator, List<RexNode> operands) {
        boolean decisive = operator.getKind() == SqlKind.OR;
        Set<RexNode> terms = new LinkedHashSet<>();
        for (RexNode operand : operands) {
            Object constant = Literals.constant(operand);
            if (Objects.equals(constant, decisive)) {
                return Literals.make(builder, decisive, ColumnType.BOOLEAN);
            }
            if (operand.isA(operator.getKind())) {
                terms.addAll(((RexCall) operand).getOperands());
            } else if (constant == null) {
                terms.add(operand);
            }
        }
        return switch (terms.size()) {
            case 0 -> Literals.make(builder, !decisive, ColumnType.BOOLEAN);
            case 1 -> terms.iterator().next();
            default -> plain(operator, ColumnType.BOOLEAN, List.copyOf(terms));
        };
    }

    private RexNode choice(ColumnType type, List<RexNode> operands) {
        List<RexNode> kept = new ArrayList<>();
        RexNode otherwise = operands.get(operands.size() - 1);
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            if (operands.get(i).isAlwaysTrue()) {
                otherwise = operands.get(i + 1);
                break;
            }
            if (!(operands.get(i) instanceof RexLiteral)) {
                kept.addAll(operands.subList(i, i + 2));
            }
        }
        while (!kept.isEmpty() && kept.get(kept.size() - 1).equals(otherwise)) {
            kept.subList(kept.size() - 2, kept.size()).clear();
        }
        kept.add(otherwise);
        return kept.size() == 1 ? widened(otherwise, type) : plain(SqlStdOperatorTable.CASE, type, kept);
    }

    private RexNode coalesce(ColumnType type, List<RexNode> operands) {
        Set<RexNode> kept = new LinkedHashSet<>();
        for (RexNode operand : operands) {
            if (!Literals.isNull(operand)) {
                kept.add(operand);
            }
            if (isNeverNull(operand)) {
                break;
            }
        }
        return switch (kept.size()) {
            case 0 -> Literals.make(builder, null, type);
            case 1 -> widened(kept.iterator().next(), type);
            default -> plain(SqlStdOperatorTable.COALESCE, type, List.copyOf(kept));
        };
    }

    private static boolean isNeverNull(RexNode node) {
        return switch (node.getKind()) {
            case LITERAL -> !Literals.isNull(node);
            case IS_NULL, IS_NOT_NULL, IS_TRUE -> true;
            case NOT, AND, OR -> ((RexCall) node).getOperands().stream().allMatch(Folding::isNeverNull);
            case COALESCE -> ((RexCall) node).getOperands().stream().anyMatch(Folding::isNeverNull);
            default -> false;
        };
    }

    private RexNode plain(SqlOperator operator, ColumnType type, List<RexNode> operands) {
        return builder.makeCall(CalciteTypes.toCalcite(builder.getTypeFactory(), type), operator, operands);
    }
}
