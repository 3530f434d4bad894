package dev.daybook.planner.dialect;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Translates the expressions of a definition. Each method throws a {@link DaybookException} with all that is wrong. */
public final class Dialect {
    /** Up to this many tokens, no nesting can strain a thread's stack. */
    private static final int FEW_TOKENS = 100;

    private final Expressions expressions;
    private final Calls calls;
    private final Selectors selectors;

    /** {@code now} is the value of {@code CURRENT_TIMESTAMP}. */
    public Dialect(Expressions expressions, Map<String, Text> selectors, LocalDateTime now) {
        this.expressions = expressions;
        this.calls = new Calls(expressions, now);
        this.selectors = new Selectors(selectors);
    }

    public RexNode condition(Site site, Scope scope) {
        return translate(site, new Names(scope, null, null), true);
    }

    /** Empty for a bare NULL, which has no type. */
    public Optional<RexNode> value(Site site, Scope scope) {
        return typed(translate(site, new Names(scope, null, null), false));
    }

    /** A value for each group: aggregates see {@code rows}, and what is around them sees {@code keys}. */
    public Optional<RexNode> aggregate(Site site, Scope keys, Scope rows, AggregateSink sink) {
        return typed(translate(site, new Names(keys, rows, sink), false));
    }

    /** Whether an expression is written as one name or literal. A longer one may fold to a column, but is computed. */
    public boolean isSingleTerm(Site site) {
        return selectors.expand(site).stream()
                        .filter(token -> !token.is("(") && !token.is(")"))
                        .count()
                == 1;
    }

    /** Whether an expression on the rows calls an aggregate. Its faults are left for its translation to report. */
    public boolean usesAggregates(Site site, Scope rows) {
        AtomicBoolean found = new AtomicBoolean();
        AggregateSink sink = (function, distinct, argument, at) -> {
            found.set(true);
            return expressions.ref(0, function.resultType(argument == null ? null : Expressions.typeOf(argument)));
        };
        try {
            aggregate(site, rows, rows, sink);
            return found.get();
        } catch (DaybookException e) {
            // The reading under which the expression has fewer faults is the one that was meant.
            Faults plain = new Faults();
            plain.attempt(() -> value(site, rows));
            return !e.faults().containsAll(plain.list());
        }
    }

    /** A condition on each group, as {@link #aggregate} gives a value. */
    public RexNode groupCondition(Site site, Scope keys, Scope rows, AggregateSink sink) {
        return translate(site, new Names(keys, rows, sink), true);
    }

    /**
     * The faults of the named selectors that no expression has used. They have no rows to be checked against, so only their
     * syntax and the selectors that they name count.
     */
    public List<Fault> faultsOfUnusedSelectors(Site project) {
        Faults faults = new Faults();
        for (Text selector : selectors.unused()) {
            faults.attempt(() -> DeepStack.call(() -> parseWithoutColumns(selectors.expand(project.at(selector)))));
        }
        return faults.list();
    }

    private static SqlNode parseWithoutColumns(List<Token> tokens) {
        try {
            return SqlText.of(tokens, word -> false).parseExpression();
        } catch (DaybookException asKeywords) {
            // A keyword may be the name of a column.
            return new Faults()
                    .attempt(() -> SqlText.of(tokens, word -> true).parseExpression())
                    .orElseThrow(() -> asKeywords);
        }
    }

    private static Optional<RexNode> typed(RexNode node) {
        return Literals.isUntyped(node) ? Optional.empty() : Optional.of(node);
    }

    private RexNode translate(Site site, Names names, boolean isCondition) {
        List<Token> tokens = selectors.expand(site);
        Supplier<RexNode> work =
                () -> new Translator(calls, SqlText.of(tokens, names::isColumn)).translate(names, isCondition);
        return tokens.size() <= FEW_TOKENS ? work.get() : DeepStack.call(work);
    }
}
