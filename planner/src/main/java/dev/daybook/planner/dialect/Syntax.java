package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.daybook.planner.function.TypingException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlTrimFunction;

/** Reads the parser's special forms as plain calls: a name and a list of operands. */
final class Syntax {
    private Syntax() {}

    static void checkSupported(SqlNode node) {
        SqlKind kind = node.getKind();
        if (node.isA(SqlKind.QUERY)
                || kind == SqlKind.EXISTS
                || kind == SqlKind.SCALAR_QUERY
                || kind == SqlKind.UNIQUE) {
            throw TypingException.invalid("uses a subquery", "look the value up with a join instead");
        }

        if (kind == SqlKind.LITERAL_CHAIN) {
            throw TypingException.invalid("has two texts in a row", "put a comma or || between them");
        }
        if (Intervals.isInterval(node)) {
            throw TypingException.invalid(
                    "uses an interval as a value", "add it to a date, time or timestamp, or subtract it from one");
        }
        if (!(node instanceof SqlLiteral || node instanceof SqlCall)) {
            throw TypingException.invalid("has something that is not a value", "");
        }
    }

    static String nameOf(SqlCall call) {
        if (call.getKind() == SqlKind.TRIM) {
            return switch (call.<SqlLiteral>operand(0).getValueAs(SqlTrimFunction.Flag.class)) {
                case LEADING -> "LTRIM";
                case TRAILING -> "RTRIM";
                case BOTH -> "BTRIM";
            };
        }
        String name = Ascii.toUpperCase(call.getOperator().getName());
        return call.getKind() == SqlKind.JDBC_FN ? name.substring("{FN ".length(), name.length() - 1) : name;
    }

    /** In the order that {@link Calls} takes them. */
    static List<SqlNode> operands(SqlCall call) {
        List<SqlNode> operands = new ArrayList<>();
        if (call instanceof SqlCase choice) {
            for (int i = 0; i < choice.getWhenOperands().size(); i++) {
                operands.add(choice.getWhenOperands().get(i));
                operands.add(choice.getThenOperands().get(i));
            }
            operands.add(requireNonNull(choice.getElseOperand()));
        } else if (call.getKind() == SqlKind.TRIM) {
            operands.addAll(List.of(call.operand(2), call.operand(1)));
        } else {
            for (SqlNode operand : call.getOperandList()) {
                operands.addAll(operand instanceof SqlNodeList items ? items : List.of(operand));
            }
        }
        return operands;
    }

    /** The operands of a chain of AND, or of OR, however it is parenthesized. */
    static List<SqlNode> terms(SqlCall chain) {
        List<SqlNode> terms = new ArrayList<>();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(chain));
        while (!pending.isEmpty()) {
            SqlNode next = pending.pop();
            if (next.getKind() == chain.getKind()) {
                Lists.reverse(((SqlCall) next).getOperandList()).forEach(pending::push);
            } else {
                terms.add(next);
            }
        }
        return terms;
    }
}
