package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;

/** The running values of one aggregate, for each of a worker's groups. */
public abstract class Accumulator {
    Accumulator() {}

    public static Accumulator of(AggregateFunction function, boolean distinct, ColumnType argument, Site site) {
        ColumnType result = function.resultType(argument);
        boolean greatest = function == AggregateFunction.MAX;
        Accumulator plain = switch (function) {
            case COUNT -> new Counts();
            case LISTAGG -> new Listings();
            case SUM -> result.isExact() ? new ExactSums(result, site) : new DoubleSums();
            case MIN, MAX ->
                switch (result.kind()) {
                    case STRING, BINARY -> new BytesExtremes(result, greatest);

                    default -> new LongExtremes(result, greatest);
                };
        };
        return distinct ? new DistinctValues(plain, argument) : plain;
    }

    /** Adds any number of rows, whose groups are below {@code count}. */
    public final void addAll(int[] groups, int count, Vector values) {
        grow(count);
        for (int from = 0; from < groups.length; from += Batch.TARGET_SIZE) {
            int to = Math.min(groups.length, from + Batch.TARGET_SIZE);
            add(Arrays.copyOfRange(groups, from, to), values.take(Gather.range(from, to)));
        }
    }

    /** Makes room for groups below this number, which never shrinks. */
    abstract void grow(int groups);

    /** Adds each row's value to that row's group. NULLs are skipped. */
    abstract void add(int[] groups, Vector values);

    void add(FewGroups groups, Vector values) {
        add(groups.groups(), values);
    }

    /** Takes over what another of the same kind has seen; its group {@code g} is {@code groups[g]} here. */
    abstract void merge(Accumulator other, int[] groups);

    /** What it holds beyond a few words for each group. */
    long extraBytes() {
        return 0;
    }

    public abstract FlatVector result(int groups);
}
