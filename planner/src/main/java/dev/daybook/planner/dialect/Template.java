package dev.daybook.planner.dialect;

import com.google.common.base.Ascii;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.WindowColumns;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/**
 * One call or literal of a query, with holes where other expressions are. A query's names are resolved from the holes alone;
 * once they have values, the call means just what it means in a pipeline.
 */
public final class Template {
    private static final Set<SqlKind> AROUND_A_CALL =
            EnumSet.of(SqlKind.OVER, SqlKind.FILTER, SqlKind.WITHIN_GROUP, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS);
    private static final Set<SqlKind> AROUND_A_VALUE = EnumSet.of(
            SqlKind.DESCENDING,
            SqlKind.NULLS_FIRST,
            SqlKind.NULLS_LAST,
            SqlKind.PRECEDING,
            SqlKind.FOLLOWING,
            SqlKind.WINDOW);
    private static final Set<String> GUARDS = Set.of("CASE", "IF", "COALESCE", "IFNULL", "NVL", "AND", "OR", "FILTER");
    private static final Scope NO_NAMES = new Scope(List.of());

    private final SqlNode root;
    private final SqlText text;
    private final List<SqlNode> holes = new ArrayList<>();
    private final List<String> shape = new ArrayList<>();

    private Template(SqlNode root, SqlText text) {
        this.root = root;
        this.text = text;
    }

    /** Throws a {@link DaybookException} for a function that the dialect leaves out. */
    public static Template of(SqlNode node, SqlText text) {
        Template template = new Template(node, text);
        template.describe(node);
        return template;
    }

    /** Whether a name, unless a column has it, is a function such as {@code CURRENT_DATE}. */
    public static boolean isBareFunction(SqlIdentifier name, SqlText text) {
        return name.isSimple()
                && Calls.needsNoParentheses(Ascii.toUpperCase(name.getSimple()))
                && !text.span(name.getParserPosition()).text().startsWith("\"");
    }

    /** The operands of a chain of AND; any other condition alone. */
    public static List<SqlNode> terms(SqlNode condition) {
        return condition.getKind() == SqlKind.AND ? Syntax.terms((SqlCall) condition) : List.of(condition);
    }

    public List<SqlNode> holes() {
        return holes;
    }

    /** Equal for two templates exactly if they are the same but for their holes. */
    public Object shape() {
        return shape;
    }

    /** Whether a row's result can do without some of the holes, whose errors then do not count. */
    public boolean maySkipHoles() {
        return root instanceof SqlCall call && GUARDS.contains(Syntax.nameOf(call));
    }

    public boolean isAggregate() {
        return root instanceof SqlCall call
                && call.getKind() != SqlKind.OVER
                && (AROUND_A_CALL.contains(call.getKind()) || Aggregates.isAggregate(Syntax.nameOf(call)));
    }

    /** The value of a call or literal, given one for each hole. */
    public RexNode fill(List<RexNode> values, Calls calls, @Nullable WindowColumns windows) {
        return fill(values, calls, new Names(new Scope(List.of(), windows), null, null));
    }

    /** The value of an aggregate, given one on the rows for each hole. */
    public RexNode fillAggregate(List<RexNode> values, Calls calls, AggregateSink sink) {
        return fill(values, calls, new Names(NO_NAMES, NO_NAMES, sink));
    }

    private RexNode fill(List<RexNode> values, Calls calls, Names names) {
        IdentityHashMap<SqlNode, RexNode> known = new IdentityHashMap<>();
        for (int i = 0; i < holes.size(); i++) {
            known.put(holes.get(i), values.get(i));
        }
        return new Translator(calls, text, known, true).translate(root, names, false);
    }

    private void describe(SqlNode node) {
        if (node instanceof SqlNodeList list) {
            describe("", list, false);
        } else if (node instanceof SqlCall call) {
            String name = Syntax.nameOf(call);
            try {
                if (root.getKind() != SqlKind.OVER) {
                    Refusals.check(name);
                }
            } catch (TypingException e) {
                throw text.fault(call.getParserPosition(), e);
            }
            boolean isChain = call.getKind() == SqlKind.AND || call.getKind() == SqlKind.OR;
            shape.add(String.valueOf(
                    call instanceof SqlWindow window ? OverSyntax.unit(window, text) : call.getFunctionQuantifier()));
            describe(
                    name, isChain ? Syntax.terms(call) : call.getOperandList(), AROUND_A_CALL.contains(call.getKind()));
        } else {
            shape.add("=" + node);
        }
    }

    private void describe(String name, List<? extends @Nullable SqlNode> operands, boolean firstIsPart) {
        shape.add(name + "/" + operands.size());
        for (int i = 0; i < operands.size(); i++) {
            SqlNode operand = operands.get(i);
            if (operand == null) {
                shape.add("");
            } else if ((firstIsPart && i == 0 && operand instanceof SqlCall) || !isHole(operand)) {
                describe(operand);
            } else {
                shape.add("?");
                holes.add(operand);
            }
        }
    }

    private static boolean isHole(SqlNode node) {
        if (node instanceof SqlIdentifier name) {
            return !name.isStar();
        }
        return node instanceof SqlDynamicParam
                || (node instanceof SqlCall && !node.isA(AROUND_A_VALUE) && !Intervals.isInterval(node));
    }
}
