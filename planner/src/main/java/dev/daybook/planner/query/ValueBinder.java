package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Types the expressions over one input. Their subqueries and windows add columns after the input's. */
final class ValueBinder {
    private final Binding binding;
    private final Expressions expressions;
    private final Bound input;
    private final Map<RexNode, RexNode> computed;
    private RelNode rows;
    private @Nullable WindowColumns windows;

    ValueBinder(Binding binding, Bound input) {
        this(binding, input, Map.of());
    }

    /** {@code subqueries} have been joined already, and have the given values. */
    ValueBinder(Binding binding, Bound input, Map<RexNode, RexNode> subqueries) {
        this.binding = binding;
        this.expressions = binding.expressions();
        this.input = input;
        this.computed = new HashMap<>(subqueries);
        this.rows = input.node();
    }

    /** The calls that take a subquery, without those among the operands of another. */
    static List<RexNode> subqueriesIn(List<RexNode> resolved) {
        List<RexNode> found = new ArrayList<>();
        for (RexNode node : resolved) {
            found.addAll(takesSubquery(node) ? List.of(node) : subqueriesIn(Terms.operands(node)));
        }
        return found;
    }

    private static boolean takesSubquery(RexNode node) {
        List<RexNode> operands = Terms.operands(node);
        return !operands.isEmpty() && Deferred.meaningOf(Util.last(operands)) instanceof Meaning.Nested;
    }

    /** What the values that have been returned so far are computed on. */
    RelNode rows() {
        return rows;
    }

    /** The only place for windows. The values are not yet columns. */
    Bound selectList(List<RexNode> resolved) {
        subqueriesIn(resolved).forEach(this::value);
        WindowColumns columns =
                new WindowColumns(binding.algebra(), rows.getRowType().getFieldCount());
        windows = columns;
        List<RexNode> values = resolved.stream()
                .map(item -> item instanceof RexInputRef column ? input.values().get(column.getIndex()) : value(item))
                .toList();
        for (int call = 0; call < columns.size(); call++) {
            if (columns.columnsOf(call).length() > rows.getRowType().getFieldCount()) {
                throw binding.invalid("uses a window function inside another", "compute the inner one in a subquery");
            }
        }
        return new Bound(columns.attach(rows), values);
    }

    RexNode condition(RexNode resolved) {
        return expressions.and(terms(resolved, term -> true));
    }

    List<RexNode> plainTerms(RexNode condition) {
        return terms(condition, term -> subqueriesIn(List.of(term)).isEmpty());
    }

    List<RexNode> termsWithSubqueries(RexNode condition) {
        return terms(condition, term -> !subqueriesIn(List.of(term)).isEmpty());
    }

    private List<RexNode> terms(RexNode condition, Predicate<RexNode> wanted) {
        Meaning.Condition written = Deferred.meaningOf(condition) instanceof Meaning.Condition clause ? clause : null;
        List<RexNode> terms = written == null ? List.of(condition) : Terms.operands(condition);
        List<RexNode> values = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            RexNode term = terms.get(i);
            if (wanted.test(term)) {
                binding.parameters().expect(term, ColumnType.BOOLEAN);
                RexNode value = value(term);
                values.addAll(Terms.of(
                        expressions,
                        written == null
                                ? value
                                : binding.at(written.terms().get(i), () -> expressions.condition(value))));
            }
        }
        return values;
    }

    RexNode value(RexNode resolved) {
        if (resolved instanceof RexInputRef column) {
            return binding.usable(input.values().get(column.getIndex()), rows);
        }
        RexNode value = computed.get(resolved);
        if (value == null) {
            Meaning meaning = Deferred.meaningOf(resolved);
            value = meaning == null ? generated(resolved) : deferred(meaning, Terms.operands(resolved));
            computed.put(resolved, value);
        }
        return value;
    }

    private RexNode deferred(Meaning meaning, List<RexNode> operands) {
        if (meaning instanceof Meaning.Written written) {
            return binding.parameters()
                    .call(
                            operands,
                            values(operands),
                            holes -> written.template().fill(holes, binding.calls(), windows));
        } else if (meaning instanceof Meaning.Parameter parameter) {
            return binding.parameters().value(parameter.index());
        } else if (meaning instanceof Meaning.Argument argument) {
            return binding.arguments().get(argument.index());
        } else if (meaning instanceof Meaning.Condition condition) {
            // QUALIFY's, which is computed beside the select list.
            List<RexNode> terms = values(operands);
            return binding.at(SqlParserPos.sum(condition.terms()), () -> expressions.and(terms));
        } else if (meaning instanceof Meaning.FirstValue) {
            return expressions.coalesce(expressions.unify(values(operands), binding.site()));
        }
        RexNode nested = Util.last(operands);
        List<RexNode> sought = values(operands.subList(0, operands.size() - 1));
        Subquery subquery = new Subquery(
                binding,
                ((Meaning.Nested) requireNonNull(Deferred.meaningOf(nested))).rows(),
                values(Terms.operands(nested)),
                input.node(),
                meaning instanceof Meaning.Scalar scalar && scalar.guarded());
        Bound joined = subquery.join(rows, meaning, sought);
        rows = joined.node();
        return joined.values().get(0);
    }

    /** What Calcite writes itself: for a cross join, for USING, and as the unused input of a lone COUNT(*). */
    private RexNode generated(RexNode resolved) {
        if (resolved instanceof RexLiteral) {
            return resolved.isAlwaysTrue() ? expressions.bool(true) : expressions.untypedNull();
        }
        List<RexNode> operands = values(Terms.operands(resolved));
        try {
            return switch (resolved.getKind()) {
                case AND -> expressions.and(operands);
                case EQUALS -> expressions.compare(SqlKind.EQUALS, operands.get(0), operands.get(1));
                case FIELD_ACCESS ->
                    throw binding.invalid(
                            "reads a WITH query where another table hides the outer one that it uses",
                            "give the two tables different aliases");
                default -> throw binding.invalid("needs " + resolved.getKind() + ", which is not supported", "");
            };
        } catch (TypingException e) {
            throw e.at(binding.site(), 0, 0).toException();
        }
    }

    private List<RexNode> values(List<RexNode> resolved) {
        return resolved.stream().map(this::value).toList();
    }
}
