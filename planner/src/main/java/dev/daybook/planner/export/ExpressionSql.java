package dev.daybook.planner.export;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.function.RowIds;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Writes expressions on a SELECT's input. Their failures count exactly where {@link RowEvaluator} has them count. */
final class ExpressionSql {
    private final Select select;
    private final List<Term> columns;
    private final IdentityHashMap<RexNode, Term> written = new IdentityHashMap<>();

    ExpressionSql(Select select) {
        this(select, select.input().columns());
    }

    ExpressionSql(Select select, List<Term> columns) {
        this.select = select;
        this.columns = columns;
    }

    Term value(RexNode node) {
        if (node instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        } else if (node instanceof RexLiteral literal) {
            return select.target().literal(Literals.value(literal), Expressions.typeOf(literal));
        }
        Term term = written.get(node);
        if (term == null) {
            term = write((RexCall) node);
            written.put(node, term);
        }
        return term;
    }

    /** A condition of which the only question is whether it is TRUE. */
    Term condition(RexNode node) {
        return deciding(true, node);
    }

    private Term deciding(boolean wanted, RexNode node) {
        Term term = value(node);
        if (term.failure() == null) {
            return term;
        } else if (node.isA(SqlKind.NOT)) {
            return term.failing(deciding(!wanted, Terms.operands(node).get(0)).failure());
        } else if (!node.isA(SqlKind.AND) && !node.isA(SqlKind.OR)) {
            return term;
        }
        boolean oneSuffices = node.isA(SqlKind.OR) == wanted;
        List<Term> terms = Terms.operands(node).stream()
                .map(each -> deciding(wanted, each))
                .toList();
        return term.failing(unlessAny(terms, (oneSuffices ? "IS " : "IS NOT ") + (wanted ? "TRUE" : "FALSE")));
    }

    /** The failure among some terms, unless one that has not failed passes the test. */
    private @Nullable String unlessAny(List<Term> terms, String test) {
        String failure = select.earliest(terms);
        if (failure == null) {
            return null;
        }
        String settled = terms.stream()
                .map(term -> term.soundAnd("(" + term + " " + test + ")"))
                .collect(joining(" OR "));
        return select.let("CASE WHEN NOT (%s) THEN %s END", settled, failure);
    }

    private Term write(RexCall call) {
        List<RexNode> nodes = call.getOperands();
        ColumnType type = Expressions.typeOf(call);
        if (call.isA(SqlKind.CASE)) {
            return choice(nodes, type);
        } else if (call.isA(SqlKind.IS_TRUE)) {
            return test(condition(nodes.get(0)), "IS TRUE");
        }
        List<Term> operands = nodes.stream().map(this::value).toList();
        if (call.getOperator() instanceof FunctionOperator operator) {
            return function(operator, operands, type);
        }
        Term first = operands.get(0);
        return switch (call.getKind()) {
            case AND, OR -> junction(call.isA(SqlKind.OR), operands);
            case NOT -> new Term(select.let("NOT %s", first), type).failing(first.failure());
            case IS_NULL -> test(first, "IS NULL");
            case IS_NOT_NULL -> test(first, "IS NOT NULL");
            case COALESCE -> firstKnown(operands, type);
            default -> compare(first, call.getOperator().getName(), operands.get(1));
        };
    }

    private Term test(Term operand, String test) {
        return new Term(select.let("%s %s", operand, test), ColumnType.BOOLEAN).failing(operand.failure());
    }

    private Term junction(boolean any, List<Term> terms) {
        return new Term(select.let("%s", Joiner.on(any ? " OR " : " AND ").join(terms)), ColumnType.BOOLEAN)
                .failing(unlessAny(terms, any ? "IS TRUE" : "IS FALSE"));
    }

    private Term compare(Term left, String operator, Term right) {
        return new Call(select, List.of(left, right), ColumnType.BOOLEAN, null)
                .finish(ComparisonSql.compare(select, left, operator, right));
    }

    private Term choice(List<RexNode> nodes, ColumnType type) {
        StringBuilder value = new StringBuilder();
        StringBuilder failure = new StringBuilder();
        Term otherwise = value(nodes.get(nodes.size() - 1));
        boolean canFail = otherwise.failure() != null;
        for (int i = 0; i + 1 < nodes.size(); i += 2) {
            Term condition = condition(nodes.get(i));
            Term branch = value(nodes.get(i + 1));
            value.append(" WHEN " + condition + " THEN " + branch);
            if (condition.failure() != null) {
                failure.append(" WHEN " + condition.failure() + " IS NOT NULL THEN " + condition.failure());
            }
            failure.append(" WHEN " + condition + " THEN " + failureOf(branch));
            canFail |= condition.failure() != null || branch.failure() != null;
        }
        return new Term(select.let("CASE%s ELSE %s END", value, otherwise), type)
                .failing(canFail ? select.let("CASE%s ELSE %s END", failure, failureOf(otherwise)) : null);
    }

    private static String failureOf(Term term) {
        return requireNonNullElse(term.failure(), "NULL");
    }

    private Term firstKnown(List<Term> operands, ColumnType type) {
        String branches = operands.stream()
                .map(term -> " WHEN NOT (" + term.soundAnd(term + " IS NULL") + ") THEN " + failureOf(term))
                .collect(joining());
        return new Term(select.let("COALESCE(%s)", Relation.list(operands)), type)
                .failing(select.earliest(operands) == null ? null : select.let("CASE%s END", branches));
    }

    private Term function(FunctionOperator operator, List<Term> operands, ColumnType type) {
        Call call = new Call(select, operands, type, operator.site());
        if (!(operator.function() instanceof Builtin function)) {
            throw call.refusal(operator.getName());
        } else if (!function.isStrict()) {
            return new Term(lenient(function, operands), type).failing(select.earliest(operands));
        }
        return call.finish(
                switch (function) {
                    case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, NEGATE, ABS, SIGN, ROUND, TRUNCATE, FLOOR, CEIL ->
                        NumberSql.of(function, call);
                    case CAST, TRY_CAST, CONVERT -> new CastSql(function, call).write();
                    case DATE_ADD, DATE_DIFF, DATE_TRUNC, EXTRACT, YEAR, QUARTER, MONTH, DAY, LAST_DAY ->
                        new DateSql(call).write(function);
                    case IN -> ComparisonSql.isAmong(call);
                    case ROW_ID -> rowId(call);
                    default -> new TextSql(call).write(function);
                });
    }

    /** The functions that a NULL operand does not settle. */
    private String lenient(Builtin function, List<Term> operands) {
        Term first = operands.get(0);
        Term last = operands.get(operands.size() - 1);
        return switch (function) {
            case BETWEEN -> select.let("%s AND %s", compare(first, ">=", operands.get(1)), compare(first, "<=", last));
            case NULLIF -> select.let("CASE WHEN %s THEN NULL ELSE %s END", compare(first, "=", last), first);
            case IS_NOT_DISTINCT ->
                select.let("COALESCE(%s, %s IS NULL AND %s IS NULL)", compare(first, "=", last), first, last);
            default -> select.let("%s(%s, %s)", function, first, Relation.list(operands));
        };
    }

    /** As {@link RowIds#of}, whose last 48 bits are those of the position, and whose 49th is the fourth group's last. */
    private String rowId(Call call) {
        if (!(call.operand(0).constant() instanceof Long prefix
                && call.operand(1).constant() instanceof Long operation)) {
            throw call.refusal("ROW_ID");
        }
        UUID first = RowIds.of(prefix, operation, 0);
        return call.unlessNull(call.let(
                "printf('%s%%04x-%%012x', %s + (%3$s >> 48), %3$s %% %4$s)",
                first.toString().substring(0, 19), first.getLeastSignificantBits() >>> 48, call.operand(2), 1L << 48));
    }
}
