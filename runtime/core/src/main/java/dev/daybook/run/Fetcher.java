package dev.daybook.run;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.ResultStream;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the rows that an optimized plan's last tree returns, on behalf of the calling thread. */
public record Fetcher(Expressions expressions, int threads) {
    public static List<Column> columns(Plan plan) {
        return Algebra.columns(plan.trees().get(plan.trees().size() - 1).root());
    }

    public static List<@Nullable Object> row(Batch batch, List<Column> columns, int row) {
        List<@Nullable Object> values = new ArrayList<>();
        columns.forEach(column -> values.add(Boxing.get(batch.column(values.size()), column.type(), row)));
        return values;
    }

    /** Stops the work once {@code reader} returns false. */
    public void read(Plan plan, Predicate<Batch> reader) {
        Plan columnar = ColumnarPlans.convert(plan, expressions);
        try (ResultStream stream =
                ResultStream.start(sink -> ColumnarPlans.dataflow(columnar, (tree, flow) -> sink), threads)) {
            Batch batch = stream.next();
            while (batch != null && reader.test(batch)) {
                batch = stream.next();
            }
        }
    }

    /** The first rows, boxed. */
    public List<List<@Nullable Object>> first(Plan plan, long count) {
        List<Column> columns = columns(plan);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        read(plan, batch -> {
            for (int row = 0; row < batch.size() && rows.size() < count; row++) {
                rows.add(row(batch, columns, row));
            }
            return rows.size() < count;
        });
        return rows;
    }
}
