package dev.daybook.planner.query;

import com.google.common.base.Ascii;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.dialect.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Copies an expression with a {@link Deferred} in place of each call and literal, so that only its names are left. */
final class ValueDeferral {
    private final SqlText text;
    private final DeferredOperators operators;
    private final Predicate<String> isColumn;
    private final NamedWindows windows;
    private final UnaryOperator<SqlNode> subqueries;

    /** How many of the calls around the one at hand may skip an operand. */
    private int guards;

    ValueDeferral(
            SqlText text,
            DeferredOperators operators,
            Predicate<String> isColumn,
            NamedWindows windows,
            UnaryOperator<SqlNode> subqueries) {
        this.text = text;
        this.operators = operators;
        this.isColumn = isColumn;
        this.windows = windows;
        this.subqueries = subqueries;
    }

    @Nullable
    SqlNode condition(@Nullable SqlNode node) {
        if (node == null) {
            return null;
        }
        List<SqlNode> terms = Template.terms(node);
        return call(
                new Meaning.Condition(
                        terms.stream().map(SqlNode::getParserPosition).toList()),
                node,
                values(terms));
    }

    SqlNode value(SqlNode node) {
        if (node instanceof SqlIdentifier name
                && (!Template.isBareFunction(name, text) || isColumn.test(name.getSimple()))) {
            if (name.isStar()) {
                throw text.invalid(name, "uses * as a value", "only COUNT takes it");
            }
            return SqlNode.clone(name);
        }
        if (node instanceof SqlDynamicParam parameter) {
            return call(new Meaning.Parameter(parameter.getIndex()), node, List.of());
        }
        if (node.isA(SqlKind.QUERY)) {
            return call(new Meaning.Scalar(node.getParserPosition(), guards > 0), node, List.of(nested(node)));
        }
        if (node instanceof SqlCall call) {
            if (call.getKind() == SqlKind.EXISTS && call.operand(0).isA(SqlKind.QUERY)) {
                return call(new Meaning.Exists(), node, List.of(nested(call.operand(0))));
            }
            if (call.isA(Set.of(SqlKind.IN, SqlKind.NOT_IN, SqlKind.SOME, SqlKind.ALL))
                    && call.operand(1).isA(SqlKind.QUERY)) {
                return quantified(call);
            }
            SqlCall plain = RowComparisons.plain(call, text);
            if (!plain.equals(call)) {
                return value(plain);
            }
            OrderedCall ordered = OrderedCall.of(call);
            Optional<OrderedCall.Read> read = Percentile.read(ordered, text)
                    .or(() -> Listing.read(ordered, text))
                    .or(() -> Extreme.read(ordered, text))
                    .or(() -> Regression.read(ordered, text));
            if (read.isPresent()) {
                return operators.aggregate(
                        read.get().total(),
                        read.get().total(),
                        call.getParserPosition(),
                        values(read.get().operands()));
            }
            if (Set.of("GROUPING", "GROUPING_ID")
                    .contains(Ascii.toUpperCase(call.getOperator().getName()))) {
                SqlNode grouping = SqlStdOperatorTable.GROUPING.createCall(
                        node.getParserPosition(), values(call.getOperandList()));
                return call(new Meaning.FirstValue(), node, List.of(grouping));
            }
        }
        Template template = Template.of(windows.expand(node), text);
        int guard = template.maySkipHoles() ? 1 : 0;
        guards += guard;
        List<SqlNode> operands = values(template.holes());
        guards -= guard;
        return template.isAggregate()
                ? operators.aggregate(
                        template.shape(),
                        (holes, groups, binding) -> template.fillAggregate(holes, binding.calls(), groups),
                        node.getParserPosition(),
                        operands)
                : call(new Meaning.Written(template), node, operands);
    }

    List<SqlNode> values(List<SqlNode> nodes) {
        return nodes.stream().map(this::value).toList();
    }

    /** {@code x > ALL q} is {@code NOT (x <= SOME q)}, and IN is {@code = SOME}. */
    private SqlNode quantified(SqlCall call) {
        SqlKind written = call.getOperator() instanceof SqlQuantifyOperator quantifier
                ? quantifier.comparisonKind
                : SqlKind.EQUALS;
        SqlKind comparison = call.getKind() == SqlKind.ALL ? written.negateNullSafe() : written;
        SqlNode sought = call.operand(0);
        List<SqlNode> operands = new ArrayList<>(
                values(sought.getKind() == SqlKind.ROW ? ((SqlCall) sought).getOperandList() : List.of(sought)));
        if (operands.size() > 1 && comparison != SqlKind.EQUALS) {
            throw text.invalid(call, "compares several values with a subquery, which only IN and NOT IN can do", "");
        }
        operands.add(nested(call.operand(1)));
        boolean negated = call.getKind() == SqlKind.ALL || call.getKind() == SqlKind.NOT_IN;
        return call(new Meaning.Some(comparison, negated, call.getParserPosition()), call, operands);
    }

    /** Calcite takes a query of any width under EXISTS, and leaves it whole. */
    private SqlNode nested(SqlNode query) {
        return SqlStdOperatorTable.EXISTS.createCall(query.getParserPosition(), subqueries.apply(query));
    }

    private SqlNode call(Meaning meaning, SqlNode written, List<SqlNode> operands) {
        return operators.call(meaning, written.getParserPosition(), operands);
    }
}
