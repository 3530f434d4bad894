package dev.daybook.sql;

import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.explain.Explanation;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.query.Query;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.rules.Optimizer;
import dev.daybook.run.EmptyInputs;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A statement that is planned anew for each execution, with its parameters as literals and the tables of that moment. */
final class CheckedQuery implements PreparedQuery {
    private static final List<Column> EXPLANATION = List.of(new Column("PLAN", ColumnType.STRING));

    private final Query query;
    private final Supplier<Moment> moments;
    private final List<Column> columns;
    private final List<ColumnType> parameters;

    CheckedQuery(Query query, Supplier<Moment> moments) {
        this.query = query;
        this.moments = moments;
        try (Moment moment = moments.get()) {
            Query.Planned checked = query.plan(moment, new Algebra(), null, moment.time());
            columns = query.explains() ? EXPLANATION : checked.columns();
            parameters = checked.parameters();
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<ColumnType> parameters() {
        return parameters;
    }

    @Override
    public QueryResult execute(List<@Nullable Object> values) {
        return execute(() -> query, moments.get(), values);
    }

    static QueryResult execute(Supplier<Query> parsing, Moment moment, List<@Nullable Object> values) {
        try {
            return DeepThreads.call(() -> start(parsing.get(), moment, values));
        } catch (RuntimeException | Error e) {
            moment.close();
            throw e;
        }
    }

    private static QueryResult start(Query query, Moment moment, List<@Nullable Object> values) {
        Algebra algebra = new Algebra();
        Expressions expressions = algebra.expressions();
        Query.Planned planned = query.plan(moment, algebra, values, moment.time());
        Plan plan = ColumnarPlans.convert(new Optimizer(algebra).optimizeQuery(planned.plan()), expressions);
        if (query.explains()) {
            RelNode text = algebra.literals(
                    EXPLANATION,
                    List.of(List.of(
                            expressions.literal(Explanation.ofQuery(plan).toText(), ColumnType.STRING))));
            return new RunningQuery(
                    EXPLANATION,
                    ColumnarPlans.convert(new Plan(List.of(Tree.returning(text)), List.of()), expressions),
                    moment);
        }
        EmptyInputs.check(plan.expectations(), false, expressions);
        return new RunningQuery(planned.columns(), plan, moment);
    }
}
