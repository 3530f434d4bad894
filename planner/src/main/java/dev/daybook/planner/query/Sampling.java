package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** TABLESAMPLE. A row's draw depends only on its place and the seed, so the same rows give the same sample. */
record Sampling(double share, int seed) implements Meaning.Clause, ScalarFunction {
    Bound bind(Bound input, Binding binding) {
        WindowColumns columns = new WindowColumns(binding.algebra(), input.width());
        RexNode place = binding.windows(columns, List.of(), List.of()).function("ROW_NUMBER", false, List.of());
        RexNode isDrawn = binding.expressions().call(this, ColumnType.BOOLEAN, null, List.of(place));
        return input.withNode(binding.algebra().filter(columns.attach(input.node()), isDrawn));
    }

    @Override
    public String name() {
        return "IS_SAMPLED";
    }

    @Override
    public Object apply(List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType) {
        long hash = Hashing.murmur3_128(seed)
                .hashLong((Long) requireNonNull(arguments.get(0)))
                .asLong();
        return (hash >>> 11) * 0x1p-53 < share;
    }
}
