package dev.daybook.planner.resolver;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.dialect.Dialect;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.ColumnType;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A resolver rule's {@code when}. The period and its first day are NULL in a run that has none. */
public final class RuleCondition {
    private static final int PERIOD = 0;
    private static final int PERIOD_START = 1;

    private final RexNode condition;

    private RuleCondition(Site when, String datasetId, int version) {
        Expressions expressions = new Algebra().expressions();
        Scope scope = new Scope(List.of(
                new Scope.Entry(null, "dataset_id", expressions.literal(datasetId, ColumnType.STRING)),
                new Scope.Entry(null, "dataset_version", expressions.literal((long) version, ColumnType.INTEGER)),
                new Scope.Entry(null, "period", expressions.ref(PERIOD, ColumnType.STRING)),
                new Scope.Entry(null, "period_start", expressions.ref(PERIOD_START, ColumnType.DATE))));
        condition = new Dialect(expressions, Map.of(), LocalDateTime.now(ZoneOffset.UTC)).condition(when, scope);
    }

    static RuleCondition of(Site when, Dataset dataset) {
        return new RuleCondition(when, dataset.id().value(), dataset.version());
    }

    /** Throws if the text is no condition on what a rule can see. */
    public static void check(Site when) {
        RuleCondition unused = new RuleCondition(when, "", 1);
    }

    boolean dependsOnPeriod() {
        return !Terms.columnsOf(condition).isEmpty();
    }

    boolean holds(@Nullable Period period) {
        return RowEvaluator.isTrue(
                condition, column -> period == null ? null : column == PERIOD ? period.identifier() : period.start());
    }
}
