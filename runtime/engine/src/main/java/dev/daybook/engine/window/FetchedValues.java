package dev.daybook.engine.window;

import com.google.common.primitives.Longs;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.key.Capacity;
import dev.daybook.engine.sort.Concatenation;
import dev.daybook.engine.sort.Ranks;
import dev.daybook.planner.plan.WindowCall;
import java.util.List;

/** The functions whose result is some row's value. They only find that row, so they work alike for every type. */
final class FetchedValues implements WindowFunction {
    private static final int NONE = -1;

    private final WindowCall call;
    private final Vector values;
    /** What a row gets when there is none to fetch: a single value, or one for each row. */
    private final Vector defaults;
    /** Positions among the values followed by the defaults. */
    private final int[] sources;

    FetchedValues(WindowCall call, Batch input) {
        this.call = call;
        values = input.column(call.arguments().get(0));
        Vector given = call.arguments().size() > 1
                ? input.column(call.arguments().get(1))
                : ConstantVector.of(call.result().type(), null, 1);
        defaults = given instanceof ConstantVector constant ? constant.value() : given;
        sources = new int[input.size()];
    }

    @Override
    public void compute(Partitions partitions) {
        int[] rows = partitions.rows();
        int[] starts = partitions.edges(call.frame().start(), false);
        int[] ends = partitions.edges(call.frame().end(), true);
        int[] places = call.kind().aggregate().isPresent()
                ? extremes(partitions.column(call.arguments().get(0)), starts, ends)
                : counted(partitions, starts, ends);
        for (int i = 0; i < rows.length; i++) {
            sources[rows[i]] =
                    places[i] != NONE ? rows[places[i]] : sources.length + (defaults.size() == 1 ? 0 : rows[i]);
        }
    }

    private int[] counted(Partitions partitions, int[] starts, int[] ends) {
        int[] rows = partitions.rows();
        long[] counts = call.arguments().size() > 2
                ? ((LongVector) partitions.column(call.arguments().get(2))).values()
                : null;
        boolean skipping = call.option() == WindowCall.Option.IGNORE_NULLS;
        int[] eligible = new int[rows.length];
        int[] before = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            eligible[before[i]] = i;
            before[i + 1] = before[i] + (skipping && values.isNull(rows[i]) ? 0 : 1);
        }

        WindowCall.Kind kind = call.kind();
        boolean shifts = kind == WindowCall.Kind.LAG || kind == WindowCall.Kind.LEAD;
        int[] places = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int first = before[starts[i]];
            int end = before[ends[i]];
            long count = Longs.constrainToRange(
                    counts == null ? call.count() : counts[i], -Integer.MAX_VALUE, Integer.MAX_VALUE);
            long ahead = kind == WindowCall.Kind.LAG ? -count : count;
            long wanted = switch (kind) {
                case LAG, LEAD -> ahead < 0 ? before[i] + ahead : before[i + 1] + ahead - 1;
                case FIRST_VALUE -> first;
                case LAST_VALUE -> end - 1;
                default -> first + count - 1;
            };
            places[i] = shifts && count == 0 ? i : wanted >= first && wanted < end ? eligible[(int) wanted] : NONE;
        }
        return places;
    }

    /** Slides a queue along the rows, holding those of the frame that no later one beats. */
    private int[] extremes(FlatVector sorted, int[] starts, int[] ends) {
        long[] ranks = Ranks.of(sorted);
        long flip = call.kind() == WindowCall.Kind.MAX ? -1 : 0;
        int[] places = new int[ranks.length];
        int[] queue = new int[ranks.length];
        int head = 0;
        int tail = 0;
        int next = 0;
        for (int i = 0; i < ranks.length; i++) {
            if (i > 0 && (starts[i] < starts[i - 1] || ends[i] < ends[i - 1])) {
                head = 0;
                tail = 0;
                next = starts[i];
            }
            for (; next < ends[i]; next++) {
                if (!sorted.isNull(next)) {
                    while (tail > head && (ranks[queue[tail - 1]] ^ flip) > (ranks[next] ^ flip)) {
                        tail--;
                    }
                    queue[tail++] = next;
                }
            }
            while (head < tail && queue[head] < starts[i]) {
                head++;
            }
            places[i] = head < tail ? queue[head] : NONE;
        }
        return places;
    }

    @Override
    public Vector result() {
        Vector all = Concatenation.of(
                List.of(values, defaults),
                call.result().type(),
                Capacity.exactly((long) values.size() + defaults.size()));
        return all instanceof FlatVector flat ? new DictionaryVector(sources, flat) : all.take(sources);
    }
}
