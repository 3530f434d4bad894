package dev.daybook.planner.dialect;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.util.Util;

/** Walks one parsed expression. It takes the syntax apart, and leaves the meaning of each call to {@link Calls}. */
final class Translator {
    private static final int MOST_FAULTS = 100;

    /** Gives up on an expression, because the fault of one of its operands has been noted. */
    private static final class Abandoned extends RuntimeException {
        Abandoned() {
            super(null, null, false, false);
        }
    }

    private final Calls calls;
    private final Expressions expressions;
    private final SqlText text;

    /** By message, so that a name which is misspelt throughout is reported once. */
    private final Map<String, Fault> faults = new LinkedHashMap<>();

    /** A simple CASE repeats its operand for each WHEN, so nested ones multiply. */
    private final long mostNodes;

    private long visited;
    private int depth;
    private final boolean inQuery;

    /** The parts of a query's expression that have their values already. */
    private final IdentityHashMap<SqlNode, RexNode> known;

    Translator(Calls calls, SqlText text) {
        this(calls, text, new IdentityHashMap<>(), false);
    }

    Translator(Calls calls, SqlText text, IdentityHashMap<SqlNode, RexNode> known, boolean inQuery) {
        this.known = known;
        this.inQuery = inQuery;
        this.calls = calls;
        this.expressions = calls.expressions();
        this.text = text;
        this.mostNodes = 200_000 + 10L * text.size();
    }

    RexNode translate(Names names, boolean isCondition) {
        return translate(text.parseExpression(), names, isCondition);
    }

    RexNode translate(SqlNode root, Names names, boolean isCondition) {
        try {
            return isCondition ? condition(root, names) : value(root, names);
        } catch (Abandoned e) {
            throw new DaybookException(List.copyOf(faults.values()));
        }
    }

    private RexNode condition(SqlNode node, Names names) {
        return reporting(node, () -> expressions.condition(value(node, names)));
    }

    private RexNode value(SqlNode node, Names names) {
        if (depth > Span.DEEPEST_NESTING) {
            throw span(node).tooDeep();
        }
        depth++;
        try {
            RexNode value = reporting(node, () -> dispatch(node, names));
            if (++visited > mostNodes || value.nodeCount() > mostNodes) {
                throw span(node).tooLarge();
            }
            return value;
        } finally {
            depth--;
        }
    }

    private RexNode reporting(SqlNode node, Supplier<RexNode> translation) {
        try {
            return translation.get();
        } catch (TypingException e) {
            Span span = span(node);
            faults.computeIfAbsent(
                    String.valueOf(e.getMessage()), message -> e.at(span.site(), span.start(), span.end()));
            if (faults.size() >= MOST_FAULTS || ++visited > mostNodes) {
                throw new DaybookException(List.copyOf(faults.values()), e);
            }
            throw new Abandoned();
        }
    }

    private List<RexNode> values(List<? extends SqlNode> nodes, Names names) {
        return each(nodes, node -> value(node, names));
    }

    /** Goes on past a faulty operand, to find the faults of the others. */
    private static List<RexNode> each(List<? extends SqlNode> nodes, Function<SqlNode, RexNode> translation) {
        List<RexNode> values = new ArrayList<>();
        Abandoned abandoned = null;
        for (SqlNode node : nodes) {
            try {
                values.add(translation.apply(node));
            } catch (Abandoned e) {
                abandoned = e;
            }
        }
        if (abandoned != null) {
            throw abandoned;
        }
        return values;
    }

    private RexNode dispatch(SqlNode node, Names names) {
        RexNode given = known.get(node);
        if (given != null) {
            return given;
        }
        if (node instanceof SqlIdentifier identifier) {
            return name(identifier, names);
        }
        if (node instanceof SqlIntervalQualifier unit) {
            return expressions.literal(Intervals.unitName(unit), ColumnType.STRING);
        }
        Syntax.checkSupported(node);
        if (node instanceof SqlLiteral literal) {
            return Constants.of(literal, expressions);
        }
        SqlCall call = (SqlCall) node;
        Site site = span(call).site();
        String name = Syntax.nameOf(call);
        if (call.getKind() == SqlKind.OVER) {
            return window(call, names, site);
        }
        Refusals.check(name);
        if (call.getKind() == SqlKind.FILTER || Aggregates.isAggregate(name)) {
            return aggregate(call, names, site);
        }
        if (call.getFunctionQuantifier() != null) {
            throw TypingException.invalid("uses DISTINCT or ALL in " + name + ", which is not an aggregate", "");
        }
        if (Intervals.isArithmetic(call)) {
            return move(call, names, site);
        }
        return switch (call.getKind()) {
            case AND, OR -> calls.call(name, each(Syntax.terms(call), term -> condition(term, names)), site);
            case CAST, SAFE_CAST -> {
                RexNode operand = value(call.operand(0), names);
                yield TypeNames.cast(operand, call, calls, site);
            }
            case JDBC_FN -> JdbcFunctions.call(name, values(Syntax.operands(call), names), calls, site);
            case OTHER_FUNCTION -> calls.function(name, values(Syntax.operands(call), names), site);
            default -> calls.call(name, values(Syntax.operands(call), names), site);
        };
    }

    private RexNode name(SqlIdentifier identifier, Names names) {
        if (identifier.isStar()) {
            throw TypingException.invalid("uses * as a value", "only COUNT takes it");
        }
        Optional<RexNode> column = names.find(identifier.names);
        if (column.isPresent()) {
            return column.get();
        }
        Span span = span(identifier);
        boolean inQuotes = span.text().startsWith("\"");
        String keyword = Ascii.toUpperCase(String.join(".", identifier.names));
        if (!inQuotes && Calls.needsNoParentheses(keyword)) {
            return calls.call(keyword, List.of(), span.site());
        }
        throw names.unknown(identifier.names, inQuotes);
    }

    private RexNode move(SqlCall call, Names names, Site site) {
        int interval = Intervals.isInterval(call.operand(1)) ? 1 : 0;
        Intervals.Amount amount = Intervals.amount(call.operand(interval), call.getKind() == SqlKind.MINUS);
        List<RexNode> operands =
                values(Lists.asList(call.operand(1 - interval), amount.factors().toArray(SqlNode[]::new)), names);
        RexNode count = expressions.literal(amount.count(), ColumnType.INTEGER);
        for (RexNode factor : operands.subList(1, operands.size())) {
            count = Objects.equals(Literals.constant(count), 1L)
                    ? factor
                    : calls.call("*", List.of(factor, count), site);
        }
        return calls.call(
                "TIMESTAMPADD",
                List.of(expressions.literal(amount.unit(), ColumnType.STRING), count, operands.get(0)),
                site);
    }

    private RexNode window(SqlCall call, Names names, Site site) {
        WindowColumns columns = names.scope().windows();
        if (columns == null) {
            throw TypingException.invalid(
                    "uses a window function where there can be none",
                    "they belong in selectors, assignments and assertions on rows, or in a query's SELECT, QUALIFY or "
                            + "ORDER BY; and not inside each other or an aggregate");
        }
        Names inner = new Names(new Scope(names.scope().entries()), null, null);
        Over over = OverSyntax.read(call.operand(1), node -> value(node, inner), expressions, text);
        // A pipeline must also run on other engines, which lack these.
        if (!inQuery && (over.unit() == Over.Unit.GROUPS || over.exclusion() != Over.Exclusion.NONE)) {
            throw TypingException.invalid("uses GROUPS or EXCLUDE in a frame, which only a query can", "");
        }
        Windows windows = new Windows(calls, columns, over, site);
        SqlCall written = call.operand(0);
        boolean ignoreNulls = written.getKind() == SqlKind.IGNORE_NULLS;
        SqlCall function = ignoreNulls || written.getKind() == SqlKind.RESPECT_NULLS ? written.operand(0) : written;
        String name = Syntax.nameOf(function);
        if (!Windows.needsWindow(name)) {
            return aggregate(function, "OVER", inner, windows::aggregate);
        }
        if (function.getFunctionQuantifier() != null) {
            throw TypingException.invalid("uses DISTINCT or ALL in " + name + ", which is not an aggregate", "");
        }
        List<RexNode> operands = values(function.getOperandList(), inner);
        return inQuery
                        && (name.equals("LAG") || name.equals("LEAD"))
                        && operands.size() > 1
                        && !(Literals.constant(operands.get(1)) instanceof Long distance && distance >= 0)
                ? windows.atVaryingDistance(name, ignoreNulls, operands)
                : windows.function(name, ignoreNulls, operands);
    }

    private RexNode aggregate(SqlCall written, Names names, Site site) {
        Scope rows = names.rows();
        AggregateSink sink = names.sink();
        if (rows == null || sink == null) {
            throw TypingException.invalid(
                    "uses the aggregate " + aggregateName(written, "FILTER") + " on a single row",
                    "aggregates belong under \"aggregations\", and not inside each other");
        }
        return aggregate(
                written,
                "FILTER",
                new Names(new Scope(rows.entries()), null, null),
                new Aggregates(expressions, sink, site)::call);
    }

    private interface Aggregating {
        RexNode call(String name, boolean distinct, RexNode argument, RexNode filter);
    }

    private static String aggregateName(SqlCall written, String keyword) {
        String name = Syntax.nameOf(written.getKind() == SqlKind.FILTER ? written.operand(0) : written);
        Refusals.check(name);
        if (!Aggregates.isAggregate(name)) {
            throw TypingException.invalid("uses " + keyword + " on " + name + ", which is not an aggregate", "");
        }
        return name;
    }

    private RexNode aggregate(SqlCall written, String keyword, Names rows, Aggregating aggregating) {
        boolean isFiltered = written.getKind() == SqlKind.FILTER;
        SqlCall call = isFiltered ? written.operand(0) : written;
        String name = aggregateName(written, keyword);
        List<SqlNode> operands = new ArrayList<>(call.getOperandList());
        if (name.equals("COUNT")
                && operands.size() == 1
                && operands.get(0) instanceof SqlIdentifier only
                && only.isStar()) {
            operands.set(0, SqlLiteral.createBoolean(true, only.getParserPosition()));
        }
        SqlLiteral quantifier = call.getFunctionQuantifier();
        boolean distinct = quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
        boolean isCombined = distinct && name.equals("COUNT") && operands.size() > 1;
        if (!isCombined) {
            TypingException.checkCount(name, operands, 1, 1);
        }
        operands.add(isFiltered ? written.operand(1) : SqlLiteral.createBoolean(true, call.getParserPosition()));
        List<RexNode> values = values(operands, rows);
        RexNode argument = isCombined
                ? CombinedKey.of(Util.skipLast(values), calls, span(call).site())
                : values.get(0);
        return aggregating.call(name, distinct, argument, Util.last(values));
    }

    private Span span(SqlNode node) {
        return text.span(node.getParserPosition());
    }
}
