package dev.daybook.engine.expression;

import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Turns expressions into nodes, making one node of equal expressions. Its cases mirror {@link RowEvaluator}'s. */
final class NodeCompiler {
    private final Map<RexNode, Node> values = new HashMap<>();
    private final Map<Question, Node> tests = new HashMap<>();

    private record Question(boolean wanted, RexNode condition) {}

    Node value(RexNode expression) {
        Node node = values.get(expression);
        if (node == null) {
            node = compile(expression);
            values.put(expression, node);
        }
        return node;
    }

    /** A node that is TRUE where the condition has the wanted value, and FALSE or NULL elsewhere. */
    Node test(boolean wanted, RexNode condition) {
        Question question = new Question(wanted, condition);
        Node node = tests.get(question);
        if (node == null) {
            node = compileTest(wanted, condition);
            tests.put(question, node);
        }
        return node;
    }

    private Node compileTest(boolean wanted, RexNode condition) {
        return switch (condition.getKind()) {
            case NOT -> test(!wanted, ((RexCall) condition).getOperands().get(0));
            case AND, OR -> {
                List<Node> terms = ((RexCall) condition)
                        .getOperands().stream().map(term -> test(wanted, term)).toList();
                yield new Junction(condition.isA(SqlKind.AND) == wanted, true, terms);
            }
            default -> wanted ? value(condition) : new Check(Check.Kind.NOT, value(condition));
        };
    }

    private Node compile(RexNode expression) {
        ColumnType type = Expressions.typeOf(expression);
        if (expression instanceof RexInputRef column) {
            return new Node.Input(column.getIndex());
        } else if (expression instanceof RexLiteral literal) {
            return new Node.Literal(type, Literals.value(literal));
        }
        RexCall call = (RexCall) expression;
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND, OR -> new Junction(call.isA(SqlKind.AND), false, valuesOf(operands));
            case NOT -> new Check(Check.Kind.NOT, value(operands.get(0)));
            case IS_NULL -> new Check(Check.Kind.IS_NULL, value(operands.get(0)));
            case IS_NOT_NULL -> new Check(Check.Kind.IS_NOT_NULL, value(operands.get(0)));
            case IS_TRUE -> new Check(Check.Kind.IS_TRUE, test(true, operands.get(0)));
            case CASE -> new Case(type, branchesOf(operands));
            case COALESCE -> new Coalesce(type, valuesOf(operands));
            default -> function(call);
        };
    }

    private List<Node> branchesOf(List<RexNode> operands) {
        List<Node> nodes = new ArrayList<>(operands.size());
        for (int i = 0; i < operands.size(); i++) {
            boolean isCondition = i % 2 == 0 && i < operands.size() - 1;
            nodes.add(isCondition ? test(true, operands.get(i)) : value(operands.get(i)));
        }
        return nodes;
    }

    private Node function(RexCall call) {
        Signature signature = Signature.of(call);
        // A literal node must stand for a literal operand, which is all that a signature can see.
        if (signature.keepsStoredValues() && !(call.getOperands().get(0) instanceof RexLiteral)) {
            return value(call.getOperands().get(0));
        }
        if (signature.arity() > 0
                && call.getOperands().get(0) instanceof RexCall inner
                && inner.getOperator() instanceof FunctionOperator operator
                && operator.function() == Builtin.DIVIDE) {
            Signature fused = RoundedQuotient.fuse(signature, Signature.of(inner));
            if (fused != null) {
                return new Call(fused, valuesOf(inner.getOperands()));
            }
        }
        return new Call(signature, valuesOf(call.getOperands()));
    }

    private List<Node> valuesOf(List<RexNode> expressions) {
        List<Node> nodes = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            nodes.add(value(expression));
        }
        return nodes;
    }
}
