package dev.daybook.engine.window;

import com.google.common.primitives.Booleans;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.engine.group.ExactSums;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.type.ColumnType;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code COUNT} and {@code SUM} over frames. An exact total is the difference of two running ones. */
final class FrameTotals implements WindowFunction {
    private final WindowCall call;
    private final boolean isDouble;
    private final long[] longs;
    private final double[] doubles;
    private final boolean[] nulls;
    private BigInteger @Nullable [] wide;

    FrameTotals(WindowCall call, int size) {
        this.call = call;
        isDouble = call.result().type().equals(ColumnType.DOUBLE);
        longs = new long[isDouble ? 0 : size];
        doubles = new double[isDouble ? size : 0];
        nulls = new boolean[size];
    }

    @Override
    public void compute(Partitions partitions) {
        int[] rows = partitions.rows();
        int[] starts = partitions.edges(call.frame().start(), false);
        int[] ends = partitions.edges(call.frame().end(), true);
        FlatVector values = call.arguments().isEmpty()
                ? null
                : partitions.column(call.arguments().get(0));
        int[] present = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            present[i + 1] = present[i] + (values != null && values.isNull(i) ? 0 : 1);
        }
        if (values == null || call.kind() == WindowCall.Kind.COUNT) {
            for (int i = 0; i < rows.length; i++) {
                longs[rows[i]] = Math.max(0, present[ends[i]] - present[starts[i]]);
            }
            return;
        }
        for (int i = 0; i < rows.length; i++) {
            if (present[ends[i]] <= present[starts[i]]) {
                nulls[rows[i]] = true;
            }
        }
        if (values instanceof DoubleVector numbers) {
            sumDoubles(numbers, rows, starts, ends);
        } else if (!(values instanceof LongVector numbers && sumLongs(numbers, rows, starts, ends))) {
            sumWide(values, rows, starts, ends);
        }
    }

    /** False if some total might not fit. */
    private boolean sumLongs(LongVector numbers, int[] rows, int[] starts, int[] ends) {
        long[] running = new long[rows.length + 1];
        long magnitude = 0;
        for (int i = 0; i < rows.length; i++) {
            long value = numbers.isNull(i) ? 0 : numbers.values()[i];
            long total = running[i] + value;
            running[i + 1] = total;
            magnitude |= (value ^ (value >> 63)) | (total ^ (total >> 63));
        }
        if (Long.numberOfLeadingZeros(magnitude) < 2) {
            return false;
        }
        for (int i = 0; i < rows.length; i++) {
            longs[rows[i]] = running[ends[i]] - running[starts[i]];
        }
        return true;
    }

    private void sumWide(FlatVector values, int[] rows, int[] starts, int[] ends) {
        BigInteger[] running = new BigInteger[rows.length + 1];
        running[0] = BigInteger.ZERO;
        for (int i = 0; i < rows.length; i++) {
            running[i + 1] = values.isNull(i)
                    ? running[i]
                    : running[i].add(
                            values instanceof WideVector large
                                    ? large.values()[i]
                                    : BigInteger.valueOf(((LongVector) values).values()[i]));
        }
        BigInteger[] totals = wideTotals();
        for (int i = 0; i < rows.length; i++) {
            totals[rows[i]] = ExactSums.fitted(
                            running[Math.max(starts[i], ends[i])].subtract(running[starts[i]]),
                            call.result().type(),
                            call.site())
                    .unscaledValue();
        }
    }

    private synchronized BigInteger[] wideTotals() {
        if (wide == null) {
            wide = new BigInteger[longs.length];
        }
        return wide;
    }

    /**
     * A difference of doubles would lose digits to rows outside the frame. So a frame is the sum back from a pivot plus
     * the sum on from it, and the pivot moves whenever the frame's start passes it.
     */
    private void sumDoubles(DoubleVector numbers, int[] rows, int[] starts, int[] ends) {
        double[] backward = new double[rows.length + 1];
        int first = 0;
        int pivot = 0;
        int next = 0;
        double forward = 0;
        for (int i = 0; i < rows.length; i++) {
            if (starts[i] >= ends[i]) {
                continue;
            }
            if (starts[i] >= pivot || starts[i] < first || ends[i] < next) {
                first = starts[i];
                pivot = ends[i];
                next = pivot;
                forward = 0;
                backward[pivot] = 0;
                for (int place = pivot - 1; place >= first; place--) {
                    backward[place] = backward[place + 1] + (numbers.isNull(place) ? 0 : numbers.values()[place]);
                }
            }
            for (; next < ends[i]; next++) {
                forward += numbers.isNull(next) ? 0 : numbers.values()[next];
            }
            doubles[rows[i]] = backward[starts[i]] + forward;
        }
    }

    @Override
    public synchronized Vector result() {
        boolean[] mask = Booleans.contains(nulls, true) ? nulls : null;
        BigInteger[] totals = wide;
        if (totals == null) {
            return isDouble ? new DoubleVector(doubles, mask) : new LongVector(longs, mask);
        }
        Arrays.setAll(totals, row -> totals[row] == null ? BigInteger.valueOf(longs[row]) : totals[row]);
        return new WideVector(totals, mask);
    }
}
