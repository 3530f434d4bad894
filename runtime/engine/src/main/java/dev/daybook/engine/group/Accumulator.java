package dev.daybook.engine.group;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.AggregateOperator;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import org.apache.calcite.rel.core.AggregateCall;

/** The running values of one aggregate, for each of a worker's groups. */
interface Accumulator {
    static Accumulator of(AggregateCall call, ColumnType argument) {
        AggregateOperator operator = (AggregateOperator) call.getAggregation();
        ColumnType result = CalciteTypes.of(call.getType());
        AggregateFunction function = operator.function();
        Accumulator plain = switch (function) {
            case COUNT -> new Counts();
            case SUM -> result.isExact() ? new ExactSums(result, operator.site()) : new DoubleSums();
            case MIN, MAX ->
                LongExtremes.suits(result)
                        ? new LongExtremes(function == AggregateFunction.MAX)
                        : new BoxedExtremes(result, function == AggregateFunction.MAX);
        };
        return call.isDistinct() ? new DistinctValues(plain, argument) : plain;
    }

    /** Makes room for groups below this number, which never shrinks. */
    void grow(int groups);

    /** Adds each row's value to that row's group. NULLs are skipped. */
    void add(int[] groups, Vector values);

    /** Takes over what another of the same kind has seen; its group {@code g} is {@code groups[g]} here. */
    void merge(Accumulator other, int[] groups);

    FlatVector result(int groups);
}
