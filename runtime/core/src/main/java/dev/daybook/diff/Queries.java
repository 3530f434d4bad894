package dev.daybook.diff;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.rules.Optimizer;
import dev.daybook.run.Fetcher;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Builds and runs the queries of a comparison, for one thread. */
final class Queries {
    static final Site SITE = new Site(0, "the comparison", new Text("command", "diff", Location.NOWHERE));

    private final Algebra algebra = new Algebra();
    private final Optimizer optimizer = new Optimizer(algebra);
    private final Fetcher fetcher;

    Queries(int threads) {
        fetcher = new Fetcher(algebra.expressions(), threads);
    }

    Algebra algebra() {
        return algebra;
    }

    /** All columns but the position. */
    RelNode scan(StoredTable table) {
        return algebra.narrow(
                algebra.scan(table, SITE), ImmutableBitSet.range(table.columns().size() - 1));
    }

    AggregateCall sum(RelNode input, int column) {
        ColumnType type = AggregateFunction.SUM.resultType(Expressions.typeOf(Algebra.field(input, column)));
        return algebra.aggregateCall(
                AggregateFunction.SUM, false, List.of(column), new Column("$sum" + column, type), SITE);
    }

    void forEachBatch(RelNode query, Consumer<Batch> reader) {
        fetcher.read(plan(query), batch -> {
            reader.accept(batch);
            return true;
        });
    }

    List<List<@Nullable Object>> first(RelNode query, int count) {
        return fetcher.first(plan(query), count);
    }

    private Plan plan(RelNode query) {
        return optimizer.optimizeQuery(new Plan(List.of(Tree.returning(query)), List.of()));
    }
}
