package dev.daybook.planner.function;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Prints an expression as infix SQL for people to read. Long texts and lists are cut short. */
public final class RexPrinter {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.]*");
    private static final int LONGEST_LIST = 20;

    /** From the loosest to the tightest. */
    private enum Binding {
        OR,
        AND,
        NOT,
        COMPARISON,
        CONCATENATION,
        SUM,
        PRODUCT,
        SIGN,
        ATOM
    }

    private record Printed(String text, Binding binding) {}

    private final List<String> columnNames;

    private RexPrinter(List<String> columnNames) {
        this.columnNames = columnNames;
    }

    public static String print(RexNode node, List<String> columnNames) {
        return new RexPrinter(columnNames).text(node);
    }

    /** The function's symbol if it has one, else its name. */
    static String spelling(Builtin builtin) {
        return switch (builtin) {
            case ADD -> "+";
            case SUBTRACT, NEGATE -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            case CONCAT -> "||";
            default -> builtin.name();
        };
    }

    private String text(RexNode node) {
        return print(node).text();
    }

    private Printed print(RexNode node) {
        if (node instanceof RexInputRef column) {
            String name = columnNames.get(column.getIndex());
            return atom(PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"');
        }
        if (node instanceof RexLiteral literal) {
            return atom(Values.quote(Literals.value(literal)));
        }
        RexCall call = (RexCall) node;
        List<RexNode> operands = call.getOperands();
        String name = call.getOperator().getName();
        if (call.getOperator() instanceof FunctionOperator operator && operator.function() instanceof Builtin builtin) {
            return builtin(builtin, operands, Expressions.typeOf(call));
        }
        return switch (call.getKind()) {
            case OR -> infix(name, operands, Binding.OR);
            case AND -> infix(name, operands, Binding.AND);
            case NOT -> new Printed("NOT " + within(Binding.COMPARISON, operands.get(0)), Binding.NOT);
            case IS_NULL, IS_NOT_NULL, IS_TRUE -> postfix(operands.get(0), name);
            case CASE -> choice(operands);
            default ->
                call.isA(SqlKind.COMPARISON) ? infix(name, operands, Binding.COMPARISON) : atom(name + list(operands));
        };
    }

    private Printed builtin(Builtin function, List<RexNode> operands, ColumnType type) {
        RexNode first = operands.get(0);
        String name = spelling(function);
        return switch (function) {
            case ADD, SUBTRACT -> infix(name, operands, Binding.SUM);
            case MULTIPLY, DIVIDE -> infix(name, operands, Binding.PRODUCT);
            case CONCAT -> infix(name, operands, Binding.CONCATENATION);
            case NEGATE -> new Printed(name + within(Binding.SIGN, first), Binding.SIGN);
            case CAST, TRY_CAST, CONVERT -> atom(name + "(" + text(first) + " AS " + type + ")");
            case IN -> postfix(first, "IN " + list(operands.subList(1, operands.size())));
            case IS_NOT_DISTINCT -> infix("IS NOT DISTINCT FROM", operands, Binding.COMPARISON);
            case BETWEEN ->
                postfix(
                        first,
                        "BETWEEN "
                                + infix("AND", operands.subList(1, 3), Binding.COMPARISON)
                                        .text());
            case LIKE, ILIKE ->
                postfix(
                        first,
                        name + " "
                                + infix("ESCAPE", operands.subList(1, operands.size()), Binding.COMPARISON)
                                        .text());
            default -> atom(name + list(operands));
        };
    }

    private Printed choice(List<RexNode> operands) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            text.append(" WHEN ").append(text(operands.get(i))).append(" THEN ").append(text(operands.get(i + 1)));
        }
        RexNode otherwise = operands.get(operands.size() - 1);
        return atom(text + (Literals.isNull(otherwise) ? "" : " ELSE " + text(otherwise)) + " END");
    }

    private Printed infix(String symbol, List<RexNode> operands, Binding binding) {
        StringJoiner text = new StringJoiner(" " + symbol + " ");
        // Arithmetic groups from the left, so its first operand may bind as loosely as itself.
        Binding outer = switch (binding) {
            case SUM -> Binding.CONCATENATION;
            case PRODUCT -> Binding.SUM;
            default -> binding;
        };
        for (RexNode operand : operands) {
            text.add(within(outer, operand));
            outer = binding;
        }
        return new Printed(text.toString(), binding);
    }

    private Printed postfix(RexNode operand, String rest) {
        return new Printed(within(Binding.COMPARISON, operand) + " " + rest, Binding.COMPARISON);
    }

    private String list(List<RexNode> items) {
        String rest = items.size() > LONGEST_LIST ? ", ... " + (items.size() - LONGEST_LIST) + " more)" : ")";
        return items.stream().limit(LONGEST_LIST).map(this::text).collect(joining(", ", "(", rest));
    }

    /** In parentheses unless it binds more tightly than {@code outer}. */
    private String within(Binding outer, RexNode node) {
        Printed printed = print(node);
        return printed.binding().compareTo(outer) > 0 ? printed.text() : "(" + printed.text() + ")";
    }

    private static Printed atom(String text) {
        return new Printed(text, Binding.ATOM);
    }
}
